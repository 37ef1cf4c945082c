package dev.cloudbaker.pipeline.texture.astc;

/** Half of a separable transform of a block. Done twice, it leaves the result the right way round. */
final class Rows {
    private Rows() {}

    /**
     * Multiplies each row of the input by a matrix, and stores the results as columns.
     *
     * @param side 4, 6 or 8: the length of a row, in the input and in the matrix
     */
    static void multiply(float[] matrix, int side, float[] in, int rows, float[] out) {
        for (int row = 0; row < rows; row++) {
            // Held in registers, as a loop over so few values costs more than its arithmetic.
            int from = row * side;
            float a = in[from];
            float b = in[from + 1];
            float c = in[from + 2];
            float d = in[from + 3];
            float e = side > 4 ? in[from + 4] : 0;
            float f = side > 4 ? in[from + 5] : 0;
            for (int at = 0, to = row; at < matrix.length; at += side, to += rows) {
                float sum = (a * matrix[at] + b * matrix[at + 1]) + (c * matrix[at + 2] + d * matrix[at + 3]);
                if (side > 4) {
                    sum += e * matrix[at + 4] + f * matrix[at + 5];
                }
                if (side > 6) {
                    sum += in[from + 6] * matrix[at + 6] + in[from + 7] * matrix[at + 7];
                }
                out[to] = sum;
            }
        }
    }
}
