package dev.cloudbaker.contract.report;

import java.util.List;

/**
 * One platform's pack, judged at its starting LOD. Lists that go by level have LOD0 first.
 *
 * @param lodErrors each level's largest error, in metres
 * @param visualDifference how far each level looks from the source when seen whole, from 0 to 1
 * @param playerViewDifference the same figure for the starting LOD, from where a player stands
 * @param budgets every rule that applies to this type of mod, kept or not
 */
public record PlatformReport(
        Verdict verdict,
        int startingLod,
        long drawCalls,
        long triangles,
        long materials,
        long textureBytes,
        long geometryBytes,
        long packBytes,
        List<Long> lodTriangles,
        List<Float> lodErrors,
        List<Double> visualDifference,
        double playerViewDifference,
        List<BudgetUse> budgets,
        List<Violation> violations,
        List<Advice> advice) {

    /** This report for the same pack at another size, as signing makes it. */
    public PlatformReport withPackBytes(long bytes) {
        return new PlatformReport(
                verdict,
                startingLod,
                drawCalls,
                triangles,
                materials,
                textureBytes,
                geometryBytes,
                bytes,
                lodTriangles,
                lodErrors,
                visualDifference,
                playerViewDifference,
                budgets,
                violations,
                advice);
    }
}
