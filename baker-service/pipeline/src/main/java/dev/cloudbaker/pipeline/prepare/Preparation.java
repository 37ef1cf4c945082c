package dev.cloudbaker.pipeline.prepare;

import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.outcome.Notes;
import dev.cloudbaker.pipeline.outcome.Refusal;
import dev.cloudbaker.pipeline.scene.Scene;

/** Runs the clean-up in its order. */
public final class Preparation {
    private Preparation() {}

    /** Nodes keep their indices. */
    public static Scene prepare(Scene source, ModType type, String fileName, Notes notes) {
        // Materials first, as they decide which attributes a vertex needs.
        Scene scene = MeshCleaner.clean(MaterialCleaner.clean(source, notes), notes);
        if (scene.meshes().isEmpty()) {
            throw Refusal.bad(
                    fileName,
                    "every triangle has two corners in one place, so nothing would be drawn",
                    "Check the model's scale, and export it again");
        }
        return type == ModType.ENVIRONMENT ? Chunker.cut(scene) : scene;
    }
}
