package dev.cloudbaker.contract.report;

import dev.cloudbaker.pack.profile.Rule;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One platform's pack, judged at its starting LOD. Lists that go by level have LOD0 first.
 *
 * @param loweredLod the level that it can be lowered to in an ordinary scene, or null if it has room there
 * @param lodErrors each level's largest error, in metres
 * @param visualDifference how far each level looks from the source from 0 to 1: seen whole, or an environment from its play area
 * @param playerViewDifference the same figure for the starting LOD, from where a player stands
 * @param worstRegionDifference the same figure for each level, in the worst region of the player's views
 * @param overdraw the fragments shaded for each pixel in an environment's worst 90° view; null for other types
 * @param vertexCosts null for a song, and in a report from 0.1.0
 * @param budgets every rule that applies to this type of mod, kept or not
 */
public record PlatformReport(
        Verdict verdict,
        int startingLod,
        @Nullable Integer loweredLod,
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
        List<Double> worstRegionDifference,
        @Nullable Double overdraw,
        List<BudgetUse> budgets,
        List<Violation> violations,
        List<Advice> advice,
        @Nullable VertexCosts vertexCosts) {

    public PlatformReport {
        Objects.requireNonNull(verdict, "verdict");
        lodTriangles = List.copyOf(lodTriangles);
        lodErrors = List.copyOf(lodErrors);
        visualDifference = List.copyOf(visualDifference);
        budgets = List.copyOf(budgets);
        violations = List.copyOf(violations);
        advice = List.copyOf(advice);

        worstRegionDifference = Objects.requireNonNullElse(worstRegionDifference, List.of());
    }

    /** This report for the same pack at another size, as signing makes it. */
    public PlatformReport withPackBytes(long bytes) {
        return new PlatformReport(
                verdict,
                startingLod,
                loweredLod,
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
                worstRegionDifference,
                overdraw,
                budgets.stream()
                        .map(use ->
                                use.rule() == Rule.DOWNLOAD_SIZE ? new BudgetUse(use.rule(), use.limit(), bytes) : use)
                        .toList(),
                violations,
                advice,
                vertexCosts);
    }
}
