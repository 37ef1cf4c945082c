package dev.cloudbaker.pipeline.atlas;

import dev.cloudbaker.pipeline.scene.Slot;

/** One page of an atlas. Occlusion shares a page with roughness and metalness, as their channels do not overlap. */
enum Layer {
    BASE(Slot.BASE_COLOUR, "colour"),
    SURFACE(Slot.METALLIC_ROUGHNESS, "occlusion, roughness and metalness"),
    NORMAL(Slot.NORMAL, "normals"),
    EMISSIVE(Slot.EMISSIVE, "emission");

    private final Slot mainSlot;
    private final String label;

    Layer(Slot mainSlot, String label) {
        this.mainSlot = mainSlot;
        this.label = label;
    }

    static Layer of(Slot slot) {
        return switch (slot) {
            case BASE_COLOUR -> BASE;
            case METALLIC_ROUGHNESS, OCCLUSION -> SURFACE;
            case NORMAL -> NORMAL;
            case EMISSIVE -> EMISSIVE;
        };
    }

    Slot mainSlot() {
        return mainSlot;
    }

    String label() {
        return label;
    }
}
