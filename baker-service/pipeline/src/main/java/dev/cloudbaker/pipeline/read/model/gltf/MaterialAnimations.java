package dev.cloudbaker.pipeline.read.model.gltf;

import dev.cloudbaker.pack.manifest.Keys;
import dev.cloudbaker.pack.manifest.Show;
import dev.cloudbaker.pipeline.read.model.source.ClipBuilder;
import dev.cloudbaker.pipeline.read.model.source.Floats;
import dev.cloudbaker.pipeline.read.model.source.ModelSource;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Animation.Channel;
import dev.cloudbaker.pipeline.scene.Colour;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.LoopingClips;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.ShowLink;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads what {@code KHR_animation_pointer} does to materials. An animated factor becomes the largest that it gets, and
 * its keys become shares of that, so that the material merges like any other.
 */
final class MaterialAnimations {
    private static final String BASE_COLOUR = "pbrMetallicRoughness/baseColorFactor";
    private static final String EMISSIVE = "emissiveFactor";
    private static final String STRENGTH = "extensions/KHR_materials_emissive_strength/emissiveStrength";
    private static final String OFFSET = "/extensions/KHR_texture_transform/offset";

    /** In the order of a scroll's bits. */
    private static final List<String> OFFSETS = Stream.of(
                    "pbrMetallicRoughness/baseColorTexture",
                    "pbrMetallicRoughness/metallicRoughnessTexture",
                    "normalTexture",
                    "occlusionTexture",
                    "emissiveTexture")
            .map(texture -> texture + OFFSET)
            .toList();

    private static final Pattern POINTER = Pattern.compile("/materials/(\\d{1,9})/("
            + String.join("|", BASE_COLOUR, EMISSIVE, STRENGTH, String.join("|", OFFSETS)) + ")");

    private record Driver(Element clip, Element sampler) {}

    /** A material with its largest factors, and its numbers in the show. */
    private record Animated(Material material, int colours, int scroll) {}

    private final Element materials;
    private final Accessors accessors;
    private final ModelSource source;
    private final Map<Integer, Map<String, Driver>> drivers = new HashMap<>();
    private final Map<Integer, Animated> animated = new HashMap<>();
    private final Map<Element, Float> lengths = new HashMap<>();
    private final List<Show.ColourAnimation> colours = new ArrayList<>();
    private final List<Show.Scroll> scrolls = new ArrayList<>();

    MaterialAnimations(Element root, boolean inAvatar, Accessors accessors, ModelSource source) {
        this.materials = root.get("materials");
        this.accessors = accessors;
        this.source = source;
        List<Element> clips = root.get("animations").items();
        List<Integer> looping = LoopingClips.among(
                IntStream.range(0, clips.size()).boxed().toList(),
                inAvatar,
                clip -> clips.get(clip).get("name").text(),
                clip -> Animations.moves(clips.get(clip)));
        for (int clip = 0; clip < clips.size(); clip++) {
            if (clips.get(clip).get("channels").items().stream().anyMatch(MaterialAnimations::reads)
                    && !looping.contains(clip)) {
                source.notes()
                        .add(
                                "These clips do not loop during a song, so what they do to materials was dropped",
                                clips.get(clip).label());
            }
        }
        for (Element clip : looping.stream().map(clips::get).toList()) {
            for (Element channel : clip.get("channels").items()) {
                Matcher pointer = POINTER.matcher(pointerOf(channel));
                if (pointer.matches()
                        && drivers.computeIfAbsent(Integer.valueOf(pointer.group(1)), key -> new HashMap<>())
                                        .putIfAbsent(
                                                pointer.group(2),
                                                new Driver(
                                                        clip,
                                                        channel.get("sampler").in(clip.get("samplers"))))
                                != null) {
                    source.notes().add("A material's property follows one clip, and not these", clip.label());
                }
            }
        }
    }

    /** Whether a clip's channel is one of those that are read here. */
    static boolean reads(Element channel) {
        return POINTER.matcher(pointerOf(channel)).matches();
    }

    /** The primitive, linked to the animations of the material that {@code reference} names. */
    Primitive link(Primitive primitive, Element reference) {
        int index = reference.isPresent() ? reference.json().asInt() : -1;
        if (!drivers.containsKey(index)) {
            return primitive;
        }
        Animated found = animated.computeIfAbsent(index, key -> read(index, primitive.material()));
        return found.colours == 0 && found.scroll == 0
                ? primitive
                : ShowLink.SCROLL.set(
                        ShowLink.COLOUR_ANIMATION.set(primitive.withMaterial(found.material), found.colours),
                        found.scroll);
    }

    /** The animations of the materials that have been linked. */
    Show show() {
        return new Show(List.of(), List.copyOf(colours), List.copyOf(scrolls), false);
    }

    private Animated read(int index, Material material) {
        Element json = materials.get(index);
        Optional<Channel> base = channel(index, BASE_COLOUR, 4);
        Optional<Channel> emissive = channel(index, EMISSIVE, 3);
        Optional<Channel> strength = channel(index, STRENGTH, 1);
        int scroll = scroll(index, material);
        if ((base.isEmpty() && emissive.isEmpty() && strength.isEmpty()) || !hasRoom(colours, material)) {
            return new Animated(material, 0, scroll);
        }
        Factors factors = material.factors();
        // Glass has been given an alpha that the file does not state.
        float stated = json.get("pbrMetallicRoughness")
                .get("baseColorFactor")
                .colour(Colour.WHITE)
                .alpha();
        float[] converted = {1, 1, 1, stated > 0 ? factors.baseColour().alpha() / stated : 1};
        Optional<LinearKeys> baseKeys =
                base.map(keys -> LinearKeys.product(List.of(keys), converted).within(0, 1));

        float[] glow = emissive.isPresent()
                ? new float[] {1, 1, 1}
                : json.get(EMISSIVE).numbers(0, 0, 0);
        float gain = strength.isPresent()
                ? 1
                : json.extension("KHR_materials_emissive_strength")
                        .get("emissiveStrength")
                        .number(1);
        Optional<LinearKeys> glowKeys = Optional.of(
                        Stream.concat(emissive.stream(), strength.stream()).toList())
                .filter(both -> !both.isEmpty())
                .map(both -> LinearKeys.product(both, glow[0] * gain, glow[1] * gain, glow[2] * gain, 1)
                        .within(0, Float.MAX_VALUE));

        colours.add(new Show.ColourAnimation(
                material.name(),
                baseKeys.map(keys -> stored(keys.shares(), material)).orElse(Keys.ONES),
                glowKeys.map(keys -> stored(keys.shares(), material)).orElse(Keys.ONES)));
        Factors largest = new Factors(
                baseKeys.map(LinearKeys::largest).orElse(factors.baseColour()),
                factors.metallic(),
                factors.roughness(),
                glowKeys.map(LinearKeys::largest).orElse(factors.emissive()),
                factors.normalScale(),
                factors.occlusionStrength());
        return new Animated(material.withFactors(largest), colours.size(), scroll);
    }

    /** The offset at rest gets baked into the UVs, so a scroll is what the keys add to it. */
    private int scroll(int index, Material material) {
        Keys first = null;
        int maps = 0;
        for (int map = 0; map < OFFSETS.size(); map++) {
            Texture texture = material.textures().get(TextureSlot.values()[map]);
            Optional<Channel> offset = channel(index, OFFSETS.get(map), 2);
            if (texture == null || offset.isEmpty() || !hasRoom(scrolls, material)) {
                continue;
            }
            Keys keys = stored(
                    LinearKeys.product(List.of(offset.get()), 1, 1, 0, 0)
                            .less(
                                    texture.transform().offsetU(),
                                    texture.transform().offsetV(),
                                    0,
                                    0),
                    material);
            first = first == null ? keys : first;
            if (Arrays.equals(first.seconds(), keys.seconds()) && Arrays.equals(first.values(), keys.values())) {
                maps |= 1 << map;
            } else {
                source.notes()
                        .add(
                                "A material's textures can scroll in one way, so those that differ from the first stand still in",
                                material.name());
            }
        }
        if (first == null) {
            return 0;
        }
        scrolls.add(new Show.Scroll(material.name(), maps, first));
        return scrolls.size();
    }

    private Keys stored(LinearKeys keys, Material material) {
        source.notes()
                .add("The animation of these materials' colours or UV offsets loops during a song", material.name());
        return keys.stored(() -> source.notes()
                .add(
                        "The animation of these materials has over " + LinearKeys.MOST
                                + " keys that matter, and was thinned out evenly",
                        material.name()));
    }

    private boolean hasRoom(List<?> list, Material material) {
        if (list.size() == Show.MOST) {
            source.notes()
                    .add(
                            "At most " + Show.MOST
                                    + " materials can change colour, and as many scroll, so these do not",
                            material.name());
        }
        return list.size() < Show.MOST;
    }

    /** A property's keys, made valid, and held until their clip ends. */
    private Optional<Channel> channel(int material, String property, int width) {
        Driver driver = drivers.getOrDefault(material, Map.of()).get(property);
        if (driver == null) {
            return Optional.empty();
        }
        ClipBuilder clip = new ClipBuilder(driver.clip.label(), source);
        clip.lastsAtLeast(lengths.computeIfAbsent(driver.clip, this::lengthOf));
        Element output = driver.sampler.get("output");
        clip.add(
                new Channel(
                        0,
                        Animation.Target.WEIGHTS,
                        Animations.interpolationOf(driver.sampler),
                        accessors.floats(driver.sampler.get("input"), 1),
                        accessors.floats(output, accessors.width(output))),
                width);
        return clip.build().map(built -> built.channels().get(0));
    }

    private float lengthOf(Element clip) {
        float end = 0;
        for (Element channel : clip.get("channels").items()) {
            for (float time : accessors.floats(
                    channel.get("sampler").in(clip.get("samplers")).get("input"), 1)) {
                end = Floats.withinReach(time) ? Math.max(end, time) : end;
            }
        }
        return end;
    }

    private static String pointerOf(Element channel) {
        return channel.get("target")
                .extension("KHR_animation_pointer")
                .get("pointer")
                .text();
    }
}
