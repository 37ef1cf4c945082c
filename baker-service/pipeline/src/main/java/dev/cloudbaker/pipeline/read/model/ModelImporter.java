package dev.cloudbaker.pipeline.read.model;

import dev.cloudbaker.pack.profile.Limits;
import dev.cloudbaker.pack.profile.ModType;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.read.intake.Upload;
import dev.cloudbaker.pipeline.read.intake.UploadFile;
import dev.cloudbaker.pipeline.read.model.fbx.FbxReader;
import dev.cloudbaker.pipeline.read.model.gltf.GltfReader;
import dev.cloudbaker.pipeline.read.model.obj.ObjReader;
import dev.cloudbaker.pipeline.read.model.source.ModelSource;
import dev.cloudbaker.pipeline.read.model.source.SourceModel;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads an upload's model. In the scene, parents come before children, what the source shares is shared, all faces are
 * indexed triangles, floats are finite, indices and joints are in range, rotations are unit and keys rise. Vertices are
 * not welded, and may lack normals or be unused.
 */
public final class ModelImporter {
    private ModelImporter() {}

    /** Reads the model that {@code mod.json} names, or else the only one, as the type that it states. */
    public static ImportedModel read(Upload upload, Limits limits, Notes notes) {
        return read(upload, upload.spec().type(), limits, notes);
    }

    /** The same, as a type of mod, which decides whose material keys loop. It is null if it is yet to be guessed. */
    public static ImportedModel read(Upload upload, @Nullable ModType type, Limits limits, Notes notes) {
        UploadFile file = ModelChoice.of(upload);
        ModelSource source = new ModelSource(upload, file, limits, notes);
        SourceModel model =
                switch (ModelFormat.of(file)) {
                    case GLTF -> GltfReader.read(source, type);
                    case OBJ -> ObjReader.read(source);
                    case FBX -> FbxReader.read(source);
                };
        Feasibility.check(model.scene(), source);
        upload.noteUnused(notes);
        return new ImportedModel(
                file.name(),
                source.offsets().cancel(model.scene(), notes),
                model.lodGroups(),
                model.counts(),
                source.offsets().sceneShift(),
                model.show());
    }

    /** Reads a model that is whole in one file, such as a GLB. */
    public static ImportedModel read(String fileName, byte[] bytes, Limits limits, Notes notes) {
        try (Upload upload = Upload.of(fileName, Map.of(fileName, bytes))) {
            return read(upload, limits, notes);
        }
    }
}
