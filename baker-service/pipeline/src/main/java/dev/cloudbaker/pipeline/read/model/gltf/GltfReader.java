package dev.cloudbaker.pipeline.read.model.gltf;

import dev.cloudbaker.contract.report.SourceCounts;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.read.model.source.ModelSource;
import dev.cloudbaker.pipeline.read.model.source.SourceModel;
import dev.cloudbaker.pipeline.scene.Animation;
import dev.cloudbaker.pipeline.scene.Node;
import dev.cloudbaker.pipeline.scene.Scene;
import dev.cloudbaker.pipeline.scene.Transform;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a .gltf, .glb or .vrm. */
public final class GltfReader {
    private GltfReader() {}

    /** {@code type} is null if it is yet to be guessed. */
    public static SourceModel read(ModelSource source, @Nullable ModType type) {
        Container container = Container.open(source);
        Element root = container.root();
        Extensions.check(root, source);
        Buffers buffers = new Buffers(container, source);
        Textures textures = new Textures(root, buffers, source);
        if (source.lacksAny()) {
            textures.missing().forEach(source::lacks);
            source.refuseIfAnyMissing();
        }

        KeptNodes hierarchy = new KeptNodes(root, Vrm.isOld(root), source);
        Accessors accessors = new Accessors(root, buffers, source);
        MaterialAnimations animated = new MaterialAnimations(root, type == ModType.AVATAR, accessors, source);
        Meshes meshes = new Meshes(buffers, accessors, new Materials(root, textures, source), animated, source);
        Nodes reader = new Nodes(root, hierarchy, accessors, meshes, source);
        // Counting comes first: it refuses what is too large before a vertex is read.
        SourceCounts counts = reader.count();
        List<Node> nodes = reader.read(Vrm.isOld(root) ? Vrm.HALF_TURN : Transform.IDENTITY);
        source.refuseIfAnyMissing();
        textures.missing()
                .forEach(path -> source.notes().add("Missing images that nothing drawn uses were ignored", path));
        List<Animation> animations = new Animations(accessors, hierarchy, nodes, source).read(root.get("animations"));
        noteExtras(root, source.notes());
        return new SourceModel(
                new Scene(nodes, animations, new Vrm(root, hierarchy, nodes, source).read()),
                counts,
                hierarchy.lodGroups(),
                animated.show());
    }

    private static void noteExtras(Element root, Notes notes) {
        Stream.of("scenes", "meshes", "materials")
                .flatMap(list -> root.get(list).items().stream())
                .filter(owner -> owner.get("extras").keys().stream().anyMatch(key -> !key.equals("targetNames")))
                .forEach(owner ->
                        notes.add("Custom properties are kept on nodes only, and were dropped from", owner.label()));
    }
}
