package dev.cloudbaker.loader.stage;

import dev.cloudbaker.loader.model.Batch;
import dev.cloudbaker.loader.model.Model;
import dev.cloudbaker.loader.model.ModelReader;
import dev.cloudbaker.pack.Internal;
import dev.cloudbaker.pack.container.Entries;
import dev.cloudbaker.pack.container.InvalidPackException;
import dev.cloudbaker.pack.container.Pack;
import dev.cloudbaker.pack.ktx.Ktx2;
import dev.cloudbaker.pack.manifest.ModIdentity;
import dev.cloudbaker.pack.manifest.SceneIndex;
import dev.cloudbaker.pack.manifest.SkinSlot;
import dev.cloudbaker.pack.profile.ModType;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A pack with something to draw.
 *
 * @param textures by entry name
 * @param finestLod the finest level that is shown
 * @param withoutOutlines whether its outlines have been taken out of its model
 */
@Internal
public record LoadedMod(
        Pack pack, SceneIndex index, Model model, Map<String, Ktx2> textures, int finestLod, boolean withoutOutlines) {
    /** Reads the scene of a pack that is not a song. */
    public static LoadedMod read(Pack pack) throws IOException {
        SceneIndex index = pack.manifest().scene();
        if (index == null) {
            throw new InvalidPackException(pack.file(), "holds neither a scene nor a song. Bake the mod again");
        }
        Map<String, Ktx2> textures = new HashMap<>();
        for (String entry : pack.names()) {
            if (Entries.isTexture(entry)) {
                try {
                    textures.put(entry, Ktx2.read(pack.entry(entry)));
                } catch (IOException e) {
                    throw new IOException(pack.file() + ", " + entry + ": " + e.getMessage(), e);
                }
            }
        }
        return new LoadedMod(
                pack,
                index,
                ModelReader.read(pack, index),
                textures,
                pack.manifest().startingLod(),
                false);
    }

    /** This mod, shown from another level on. */
    LoadedMod from(int lod) {
        return new LoadedMod(pack, index, model, textures, lod, withoutOutlines);
    }

    /** This mod without its toon outlines. */
    LoadedMod leavingOutOutlines() {
        return new LoadedMod(pack, index, model.withoutOutlines(), textures, finestLod, true);
    }

    public ModIdentity identity() {
        return pack.manifest().mod();
    }

    /** The batches of a skin that fill a slot, which may be none. A skin that names no slot is all hand. */
    List<Batch> slot(SkinSlot slot) {
        if (identity().type() != ModType.SKIN) {
            return List.of();
        }
        if (index.slots().isEmpty() && slot == SkinSlot.HAND) {
            return model.batches();
        }
        Integer root = index.slots().get(slot);
        Integer arrow = slot == SkinSlot.TARGET ? index.slots().get(SkinSlot.ARROW) : null;
        return root == null
                ? List.of()
                : model.under(root).stream()
                        .filter(batch ->
                                arrow == null || model.lineOf(batch.node()).noneMatch(arrow::equals))
                        .toList();
    }
}
