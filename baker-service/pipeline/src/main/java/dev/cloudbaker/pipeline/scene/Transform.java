package dev.cloudbaker.pipeline.scene;

import org.joml.Matrix3f;
import org.joml.Matrix4f;
import org.joml.Matrix4fc;
import org.joml.Quaternionf;
import org.joml.Quaternionfc;
import org.joml.Vector3f;
import org.joml.Vector3fc;

/** Scale, then rotation, then translation. */
public record Transform(Vector3fc translation, Quaternionfc rotation, Vector3fc scale) {
    public static final Transform IDENTITY = at(0, 0, 0);

    /** A translation alone. */
    public static Transform at(float x, float y, float z) {
        return new Transform(new Vector3f(x, y, z), new Quaternionf(), new Vector3f(1));
    }

    /** The nearest transform to an affine matrix: exact unless it has shear. A mirror becomes a negative X scale. */
    public static Transform of(Matrix4fc matrix) {
        Vector3f scale = matrix.getScale(new Vector3f());
        if (matrix.determinant3x3() < 0) {
            scale.x = -scale.x;
        }
        Matrix3f axes = new Matrix3f(matrix).scale(inverse(scale.x), inverse(scale.y), inverse(scale.z));
        for (int axis = 0; axis < 3; axis++) {
            if (scale.get(axis) == 0) {
                axes.setColumn(
                        axis,
                        axes.getColumn((axis + 1) % 3, new Vector3f())
                                .cross(axes.getColumn((axis + 2) % 3, new Vector3f())));
            }
        }
        Quaternionf rotation = new Quaternionf().setFromNormalized(axes).normalize();
        return new Transform(
                matrix.getTranslation(new Vector3f()), rotation.isFinite() ? rotation : new Quaternionf(), scale);
    }

    public Matrix4f matrix() {
        return new Matrix4f().translationRotateScale(translation, rotation, scale);
    }

    private static float inverse(float value) {
        return value == 0 ? 0 : 1 / value;
    }
}
