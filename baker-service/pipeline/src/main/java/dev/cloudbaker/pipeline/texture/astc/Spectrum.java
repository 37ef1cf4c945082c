package dev.cloudbaker.pipeline.texture.astc;

import java.util.Arrays;

/**
 * Estimates, for every grid at once, the detail that it is too coarse to hold. A row of n points spans nearly the
 * polynomials of degree under n, so what a grid loses is the energy of the higher ones.
 */
final class Spectrum {
    private final int side;
    private final float[] polynomials;
    private final float[] halfway;
    private final float[] coefficients;
    private final float[] energy;
    private final float[] kept;

    /** By degree: 1 if a grid that ends there is under strain. A straight ramp is not, nor is a point for each texel. */
    private final int[] narrower;

    Spectrum(int side) {
        this.side = side;
        this.polynomials = orthonormalPolynomials(side);
        this.halfway = new float[side * side];
        this.coefficients = new float[side * side];
        this.energy = new float[side * side];
        this.kept = new float[side * side];
        this.narrower = new int[side];
        Arrays.fill(narrower, 3, side - 1, 1);
    }

    /** Where {@link #losses} keeps a grid's loss. */
    static int slot(int side, int columns, int rows) {
        return (rows - 1) * side + columns - 1;
    }

    /** Adds one plane's values, which are distances in colour space. */
    void add(float[] texels) {
        Rows.multiply(polynomials, side, texels, side, halfway);
        Rows.multiply(polynomials, side, halfway, side, coefficients);
        for (int at = 0; at < energy.length; at++) {
            energy[at] += coefficients[at] * coefficients[at];
        }
    }

    /**
     * Gives the squared error of each grid, and starts afresh.
     *
     * @param strain the share that is lost of the finest detail which a coarse grid holds, since its points have to swing
     *     wider than the texels to give it
     */
    void losses(float strain, float[] into) {
        for (int row = 0, at = 0; row < side; row++) {
            float sum = 0;
            for (int column = 0; column < side; column++, at++) {
                sum += energy[at];
                kept[at] = row == 0 ? sum : sum + kept[at - side];
                energy[at] = 0;
            }
        }
        float total = kept[kept.length - 1];
        for (int row = 1; row < side; row++) {
            for (int column = 1, at = row * side + 1; column < side; column++, at++) {
                float finest = 2 * kept[at] - kept[at - narrower[column]] - kept[at - side * narrower[row]];
                into[at] = total - kept[at] + strain * finest;
            }
        }
    }

    private static float[] orthonormalPolynomials(int side) {
        float[] matrix = new float[side * side];
        double[] previous = new double[side];
        double[] current = new double[side];
        Arrays.fill(current, 1);
        for (int degree = 0; degree < side; degree++) {
            double squares = 0;
            for (double value : current) {
                squares += value * value;
            }
            double recurrence = degree * degree * (side * side - degree * degree) / (4.0 * (4 * degree * degree - 1));
            for (int x = 0; x < side; x++) {
                matrix[degree * side + x] = (float) (current[x] / Math.sqrt(squares));
                double next = (x - (side - 1) / 2.0) * current[x] - recurrence * previous[x];
                previous[x] = current[x];
                current[x] = next;
            }
        }
        return matrix;
    }
}
