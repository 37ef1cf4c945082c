package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pack.profile.LodTarget;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.geometry.MeshInstance;
import dev.cloudbaker.pipeline.geometry.Transforms;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** A scene's three levels of detail, chosen piece by piece before anything is merged. */
public final class Lods implements LodChain {
    /** An error of more pixels than this, at a headset's 20 a degree, is a loss that shows. */
    static final float VISIBLE_PIXELS = 3;

    /** A level is reported as short when it keeps this much more of the triangles than it should. */
    private static final double TOLERANCE = 0.03;
    /** Below this many triangles, a piece that stops short is simply too small. */
    private static final int FEW_TRIANGLES = 32;
    /** The caps that fitting tries in turn, after the level's own. */
    private static final double[] FIT_CAPS = {0.05, 0.1, 0.15, 0.25};

    private final Reducibles source;
    private final Map<Primitive, ReduciblePrimitive> pieces;
    private final Map<ReduciblePrimitive, List<Primitive.Level>> levels;
    private final List<String> notes;

    private Lods(Reducibles source, Map<ReduciblePrimitive, List<Primitive.Level>> levels, List<String> notes) {
        this.notes = notes;
        this.source = source;
        this.pieces = source.pieces();
        this.levels = levels;
    }

    /** Makes LOD1 and LOD2 of a scene that may be seen from anywhere. */
    public static Lods make(Reducibles source, Profile profile) {
        Map<Primitive, ReduciblePrimitive> pieces = source.pieces();
        Notes notes = new Notes();
        List<TriangleAllocation.Claim> claims = pieces.values().stream()
                .map(piece -> new TriangleAllocation.Claim(piece, piece.use().copies()))
                .toList();
        List<Primitive.Level> full =
                claims.stream().map(claim -> claim.piece().primitive().level(0)).toList();
        Map<ReduciblePrimitive, List<Primitive.Level>> levels = new HashMap<>();
        pieces.values().forEach(piece -> levels.put(piece, piece.primitive().levels()));
        long triangles = TriangleAllocation.total(claims, full);
        int lod = 1;
        for (LodTarget target : List.of(profile.lod1(), profile.lod2())) {
            List<Primitive.Level> reduced = TriangleAllocation.share(
                    claims,
                    Math.round(triangles * target.triangleShare()),
                    new ErrorLimits(target.errorCap(), lod == 1),
                    source.cache());
            for (int i = 0; i < claims.size(); i++) {
                Primitive.Level level = reduced.get(i);
                levels.compute(
                        claims.get(i).piece(),
                        (piece, finer) ->
                                descending(Stream.concat(Objects.requireNonNull(finer).stream(), Stream.of(level))
                                        .toList()));
            }
            new Lods(source, levels, List.of()).noteShortfall(lod++, target, notes);
        }
        return new Lods(source, levels, notes.list());
    }

    @Override
    public Scene scene() {
        return source.scene().mapPrimitives(primitive -> {
            ReduciblePrimitive piece = pieces.get(primitive);
            return piece == null ? primitive : piece.primitive().withLevels(levelsOf(piece));
        });
    }

    @Override
    public Optional<LodChain> fitted(IntPredicate nodes, int lod, long inAll) {
        long triangles = inAll - source.authoredTriangles(nodes, lod);
        List<TriangleAllocation.Claim> claims = claims(nodes);
        for (double cap : triangles > 0 ? FIT_CAPS : new double[0]) {
            List<Primitive.Level> reduced =
                    TriangleAllocation.share(claims, triangles, new ErrorLimits(cap, true), source.cache());
            if (TriangleAllocation.total(claims, reduced) <= triangles) {
                return Optional.of(with(lod, claims, reduced));
            }
        }
        return Optional.empty();
    }

    @Override
    public LodChain reducedUnseen(int lod, long triangles, float pixel) {
        List<TriangleAllocation.Claim> claims = claims(node -> true);
        ErrorLimits unseen = new ErrorLimits(FIT_CAPS[0], true, VISIBLE_PIXELS * pixel);
        return with(
                lod,
                claims,
                TriangleAllocation.share(
                        claims,
                        Math.max(0, triangles - source.authoredTriangles(node -> true, lod)),
                        unseen,
                        source.cache()));
    }

    @Override
    public boolean showsLoss(int lod, float pixel) {
        return largestError(lod) > VISIBLE_PIXELS * pixel
                || MeshInstance.all(source.scene()).stream()
                        .anyMatch(instance -> instance.mesh().primitives().stream()
                                .anyMatch(authored ->
                                        authored.level(lod).error() * Transforms.largestScale(instance.world())
                                                > VISIBLE_PIXELS * pixel));
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    /** What to say of a level that keeps too many triangles. */
    static Optional<String> shortfall(int lod, long kept, long full, LodTarget target) {
        return kept <= full * (target.triangleShare() + TOLERANCE)
                ? Optional.empty()
                : Optional.of(String.format(
                        Locale.ROOT,
                        "LOD%d stops at %.0f%% of the triangles (%,d of %,d), short of its target of %.0f%%.",
                        lod,
                        100.0 * kept / full,
                        kept,
                        full,
                        100 * target.triangleShare()));
    }

    private List<TriangleAllocation.Claim> claims(IntPredicate nodes) {
        Map<ReduciblePrimitive, Long> copies = new LinkedHashMap<>();
        MeshInstance.all(source.scene()).stream()
                .filter(placement -> nodes.test(placement.node()))
                .flatMap(placement -> placement.mesh().primitives().stream())
                .filter(pieces::containsKey)
                .forEach(primitive -> copies.merge(Objects.requireNonNull(pieces.get(primitive)), 1L, Long::sum));
        return copies.entrySet().stream()
                .map(entry -> new TriangleAllocation.Claim(entry.getKey(), entry.getValue()))
                .toList();
    }

    /** These levels with one replaced, wherever that leaves a piece fewer triangles. */
    private Lods with(int lod, List<TriangleAllocation.Claim> claims, List<Primitive.Level> reduced) {
        Map<ReduciblePrimitive, List<Primitive.Level>> changed = new HashMap<>(levels);
        for (int i = 0; i < claims.size(); i++) {
            List<Primitive.Level> chain = new ArrayList<>(levelsOf(claims.get(i).piece()));
            if (reduced.get(i).indices().length < chain.get(lod).indices().length) {
                chain.set(lod, reduced.get(i));
            }
            changed.put(claims.get(i).piece(), descending(chain));
        }
        return new Lods(source, changed, notes);
    }

    /** In the scene's units. */
    private double largestError(int lod) {
        return pieces.values().stream()
                .mapToDouble(
                        piece -> levelsOf(piece).get(lod).error() * piece.use().metresPerUnit())
                .max()
                .orElse(0);
    }

    /** No level has more triangles, or claims less error, than the one before. */
    static List<Primitive.Level> descending(List<Primitive.Level> chain) {
        List<Primitive.Level> result = new ArrayList<>(chain);
        for (int lod = 1; lod < result.size(); lod++) {
            Primitive.Level finer = result.get(lod - 1);
            Primitive.Level level = result.get(lod);
            result.set(
                    lod,
                    level.indices().length >= finer.indices().length
                            ? finer
                            : new Primitive.Level(level.indices(), Math.max(level.error(), finer.error())));
        }
        return result;
    }

    private List<Primitive.Level> levelsOf(ReduciblePrimitive piece) {
        return Objects.requireNonNull(levels.get(piece));
    }

    private long drawn(ReduciblePrimitive piece, int lod) {
        return piece.use().copies() * (levelsOf(piece).get(lod).indices().length / 3);
    }

    private void noteShortfall(int lod, LodTarget target, Notes notes) {
        long full = pieces.values().stream().mapToLong(piece -> drawn(piece, 0)).sum();
        long kept =
                pieces.values().stream().mapToLong(piece -> drawn(piece, lod)).sum();
        Optional<String> shortfall = shortfall(lod, kept, full, target);
        if (shortfall.isEmpty()) {
            return;
        }
        ToDoubleFunction<ReduciblePrimitive> excess =
                piece -> drawn(piece, lod) - target.triangleShare() * drawn(piece, 0);
        notes.add(String.format(Locale.ROOT, "%s Its largest error is %.3g m.", shortfall.get(), largestError(lod)));
        String capped = String.format(
                Locale.ROOT,
                "At LOD%d, going further would err by more than %.0f%% of the piece's size, lose more than %.0f%% of its surface, or open a seam, on",
                lod,
                100 * target.errorCap(),
                100 * new ErrorLimits(target.errorCap(), lod == 1).areaLoss());
        pieces.values().stream()
                .filter(piece -> excess.applyAsDouble(piece) > 0)
                .sorted(Comparator.comparingDouble(excess).reversed())
                .forEach(piece -> notes.add(
                        piece.primitive().triangles(0) < FEW_TRIANGLES
                                ? "At LOD" + lod + ", these are too small to reduce further"
                                : capped,
                        piece.use().name()));
    }
}
