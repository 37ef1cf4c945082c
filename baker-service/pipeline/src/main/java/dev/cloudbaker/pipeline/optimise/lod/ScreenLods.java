package dev.cloudbaker.pipeline.optimise.lod;

import dev.cloudbaker.pack.profile.PlatformProfile;
import dev.cloudbaker.pack.profile.Profile;
import dev.cloudbaker.pipeline.diagnostics.Notes;
import dev.cloudbaker.pipeline.optimise.lod.ErrorSearch.Level;
import dev.cloudbaker.pipeline.optimise.visibility.Visibility;
import dev.cloudbaker.pipeline.scene.Primitive;
import dev.cloudbaker.pipeline.scene.Scene;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The levels of an environment that is seen only from the play area: what shows, with one bound on error in pixels for all of it. */
public final class ScreenLods implements LodChain {
    /** An error that nobody sees. */
    private static final float UNSEEN_PIXELS = 1;

    private static final float VISIBLE_PIXELS = Lods.VISIBLE_PIXELS;

    /** The errors beyond which a level would be a ruin, and stops short of its target. */
    private static final float LOD1_PIXELS = 64;

    private static final float LOD2_PIXELS = 256;

    /** What fitting may lose of any piece, once its level's own limits are not enough. */
    private static final ErrorLimits LOOSEST = new ErrorLimits(0.5, false);

    private final ScreenPieces pieces;
    private final Profile profile;
    private final int startingLod;
    private final List<Level> simplified;

    /** As {@link #simplified}, but those after the starting level may lack their smallest pieces. */
    private final List<Level> levels;

    private @Nullable Scene scene;

    private ScreenLods(ScreenPieces pieces, Profile profile, int startingLod, List<Level> simplified) {
        this.pieces = pieces;
        this.profile = profile;
        this.startingLod = startingLod;
        this.simplified = simplified;
        Level lod0 = simplified.get(0);
        Level lod1 = startingLod < 1
                ? SmallPieces.dropped(pieces.all(), simplified.get(1), lod1Aim(profile, lod0))
                : simplified.get(1);
        Level lod2 = startingLod < 2
                ? SmallPieces.dropped(pieces.all(), simplified.get(2), lod2Aim(profile, lod0, lod1))
                : simplified.get(2);
        levels = List.of(lod0, lod1, lod2);
    }

    /**
     * Makes the levels of what shows. If that is over the environment's share, LOD1 goes below its target as far as the
     * error is unseen. If LOD1 would show its loss, and the pack may start finer, LOD0 sheds what it can instead.
     */
    public static ScreenLods make(
            Reducibles source, Visibility visibility, Profile profile, PlatformProfile platform, long triangleShare) {
        ScreenPieces pieces = new ScreenPieces(source.scene(), source.pieces(), visibility);
        long share = triangleShare - pieces.authoredTriangles(0);
        // Each level is cached as an empty one that holds its bound, and then every piece's.
        List<Primitive.Level> all = CachedLevels.get(
                source.cache(),
                inputs -> {
                    inputs.add("screen").add(share).add(platform.startingLod()).add(platform.mayStartFiner());
                    Stream.of(profile.lod1(), profile.lod2())
                            .forEach(
                                    target -> inputs.add(target.triangleShare()).add(target.errorCap()));
                    pieces.all().forEach(piece -> piece.addTo(inputs));
                },
                () -> search(pieces, profile, platform, share).stream()
                        .flatMap(level -> Stream.concat(
                                Stream.of(new Primitive.Level(new int[0], level.pixels())), level.shown().stream()))
                        .toList());
        int stride = 1 + pieces.all().size();
        return new ScreenLods(
                pieces,
                profile,
                platform.startingLod(),
                IntStream.iterate(0, at -> at < all.size(), at -> at + stride)
                        .mapToObj(at -> Level.of(
                                pieces.all(),
                                all.subList(at + 1, at + stride),
                                all.get(at).error()))
                        .toList());
    }

    private static List<Level> search(ScreenPieces pieces, Profile profile, PlatformProfile platform, long share) {
        ErrorSearch search = new ErrorSearch(pieces.all(), limits(profile, 2));
        ErrorLimits limits = limits(profile, 1);
        double lod1Share = profile.lod1().triangleShare();
        Level lod0 = search.full();
        Level lod1 = null;
        if (platform.startingLod() == 0) {
            lod0 = search.at(UNSEEN_PIXELS, limits);
        } else if (lod0.triangles() > share && search.estimate(UNSEEN_PIXELS) <= lod1Share * lod0.triangles()) {
            lod1 = search.at(UNSEEN_PIXELS, limits);
        } else if (platform.mayStartFiner() && search.estimate(VISIBLE_PIXELS) > lod1Share * lod0.triangles()) {
            Level lean = lean(search, share, lod1Share, limits);
            lod0 = lean.triangles() <= share ? lean : lod0;
        }
        if (lod1 == null || lod1.triangles() > lod1Share * lod0.triangles()) {
            lod1 = search.to(lod1Aim(profile, lod0), LOD1_PIXELS, limits);
        }
        return List.of(lod0, lod1, lod2(search, profile, lod0, lod1));
    }

    /** What is left at an error that is unseen, or at one that barely shows if that reaches what LOD1 of a full share has. */
    private static Level lean(ErrorSearch search, long share, double lod1Share, ErrorLimits limits) {
        long aim = Math.round(share * lod1Share);
        return search.estimate(UNSEEN_PIXELS) > aim && search.estimate(VISIBLE_PIXELS) <= aim
                ? search.to(aim, VISIBLE_PIXELS, limits)
                : search.at(UNSEEN_PIXELS, limits);
    }

    @Override
    public synchronized Scene scene() {
        if (scene == null) {
            scene = pieces.scene(this::levelsOf);
        }
        return scene;
    }

    @Override
    public LodChain startingAt(int lod) {
        return new ScreenLods(pieces, profile, lod, simplified);
    }

    /** An environment has no slots, so it is always fitted whole. */
    @Override
    public Optional<LodChain> fitted(IntPredicate nodes, int lod, long inAll) {
        long triangles = Math.max(0, inAll - pieces.authoredTriangles(lod));
        ErrorSearch search = new ErrorSearch(pieces.all(), limits(profile, 2));
        return Stream.of(limits(profile, Math.max(1, lod)), LOOSEST)
                .map(limits -> search.to(triangles, LOD2_PIXELS, limits))
                .flatMap(level -> level.triangles() <= triangles ? Stream.of(level) : Stream.empty())
                .findFirst()
                .map(level -> {
                    List<Level> changed = new ArrayList<>(simplified);
                    changed.set(lod, level);
                    if (lod < 2) {
                        changed.set(2, lod2(search, profile, changed.get(0), changed.get(1)));
                    }
                    return new ScreenLods(pieces, profile, startingLod, changed);
                });
    }

    @Override
    public LodChain reducedUnseen(int lod, long triangles, float pixel) {
        return this;
    }

    @Override
    public boolean showsLoss(int lod, float pixel) {
        return pixels(lod) > VISIBLE_PIXELS || levels.get(0).pixels() > 0;
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>();
        long full = levels.get(0).triangles();
        notes.add("From the middle of the play area, at 20 pixels a degree, the error in pixels is at most "
                + IntStream.range(0, levels.size())
                        .mapToObj(lod -> String.format(Locale.ROOT, "%.1f at LOD%d", pixels(lod), lod))
                        .collect(Collectors.joining(", "))
                + ".");
        for (int lod = 1; lod < levels.size(); lod++) {
            int level = lod;
            long kept = scene().drawings()
                            .mapToLong(drawing ->
                                    drawing.copies().size() * drawing.mesh().triangles(level))
                            .sum()
                    - pieces.authoredTriangles(lod);
            Set<String> leftOut = IntStream.range(0, pieces.all().size())
                    .filter(piece -> ScreenPiece.isGone(levelsOf(piece).get(level)))
                    .mapToObj(piece -> pieces.labelOf(pieces.all().get(piece)))
                    .collect(Collectors.toCollection(LinkedHashSet::new));
            if (!leftOut.isEmpty()) {
                notes.add("To come nearer to its target, LOD" + lod
                        + " has left out the pieces that look smallest, unless they are in \"keep\". They are in: "
                        + Notes.quoted(leftOut) + ".");
            }
            Lods.shortfall(lod, kept, full, lod == 1 ? profile.lod1() : profile.lod2())
                    .ifPresent(
                            stop -> notes.add(stop + " Going further would take larger pieces away, or open seams."));
        }
        return notes;
    }

    private double pixels(int lod) {
        return Math.max(levels.get(lod).pixels(), pieces.authoredPixels(lod));
    }

    private List<Primitive.Level> levelsOf(int piece) {
        return Lods.descending(
                levels.stream().map(level -> level.shown().get(piece)).toList());
    }

    private static Level lod2(ErrorSearch search, Profile profile, Level lod0, Level lod1) {
        return search.to(lod2Aim(profile, lod0, lod1), LOD2_PIXELS, limits(profile, 2));
    }

    private static long lod1Aim(Profile profile, Level lod0) {
        return Math.round(lod0.triangles() * profile.lod1().triangleShare());
    }

    /** LOD2 keeps its proportion to a LOD1 that went below its own target. */
    private static long lod2Aim(Profile profile, Level lod0, Level lod1) {
        double full = Math.min(
                (double) lod0.triangles(),
                lod1.triangles() * (1 + ErrorSearch.SLACK) / profile.lod1().triangleShare());
        return Math.round(full * profile.lod2().triangleShare());
    }

    /** The bound in pixels does the protecting, so a piece may err by twice its usual share of its size. */
    private static ErrorLimits limits(Profile profile, int lod) {
        return new ErrorLimits(2 * (lod == 1 ? profile.lod1() : profile.lod2()).errorCap(), false);
    }
}
