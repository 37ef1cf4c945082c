package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.texture.TextureSize;
import dev.cloudbaker.pipeline.texture.plan.TextureSizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Members that show the same texels, and the cells of those that their triangles use. Equal only to itself. */
final class SourceRegions {
    /** More cells than this make packing slow, and save little. */
    private static final int MOST_CELLS = 256;

    private final List<MaterialUse> members;
    private final TextureSizes sizes;
    private final TextureSize size;
    private final Map<CellAlignment, List<AtlasCell>> cells = new HashMap<>();

    SourceRegions(List<MaterialUse> members, TextureSizes sizes) {
        this.members = members;
        this.sizes = sizes;
        this.size = largest(layer -> true);
    }

    List<MaterialUse> members() {
        return members;
    }

    /** Stands for all members in its textures, and in the factors that those are multiplied by. */
    Material material() {
        return members.get(0).material();
    }

    /** The size that its cells are measured in: that of its largest image. */
    TextureSize size() {
        return size;
    }

    /** How many times a layer's page can be halved before this sheet's image in it loses texels. */
    int halvingsToSpare(AtlasLayer layer) {
        TextureSize own = largest(layer::equals);
        boolean flat = material().textures().keySet().stream().noneMatch(slot -> AtlasLayer.of(slot) == layer);
        int ratio = Math.min(size().width() / own.width(), size().height() / own.height());
        return flat ? Integer.MAX_VALUE : Integer.SIZE - 1 - Integer.numberOfLeadingZeros(ratio);
    }

    List<AtlasCell> cells(CellAlignment grid) {
        return cells.computeIfAbsent(grid, this::cover);
    }

    long area(CellAlignment grid) {
        return area(cells(grid), grid);
    }

    private TextureSize largest(Predicate<AtlasLayer> layers) {
        List<TextureSize> all = material().textures().entrySet().stream()
                .filter(entry -> layers.test(AtlasLayer.of(entry.getKey())))
                .map(entry -> sizes.of(entry.getValue().image()))
                .toList();
        return new TextureSize(
                all.stream().mapToInt(TextureSize::width).max().orElse(4),
                all.stream().mapToInt(TextureSize::height).max().orElse(4));
    }

    /** Few rectangles of little area, such that each island lies whole in one. */
    private List<AtlasCell> cover(CellAlignment grid) {
        if (material().textures().isEmpty()) {
            return List.of(new AtlasCell(0, 0, grid.step(), grid.step()));
        }
        List<AtlasCell> wanted = members.stream()
                .flatMap(MaterialUse::patches)
                .map(patch -> grid.cellFor(patch, size))
                .distinct()
                .toList();
        List<AtlasCell> joined = joinWhereCheaper(wanted, grid);
        for (int before = wanted.size(); joined.size() < before; joined = joinWhereCheaper(joined, grid)) {
            before = joined.size();
        }
        // Many scattered cells can cost more than one round all those that lie within the image.
        AtlasCell image = grid.cellFor(new UvIslands.Patch(0, 0, 1, 1), size);
        List<AtlasCell> coarse = joinWhereCheaper(
                Stream.concat(
                                wanted.stream().filter(image::contains).reduce(AtlasCell::union).stream(),
                                wanted.stream().filter(cell -> !image.contains(cell)))
                        .toList(),
                grid);
        List<AtlasCell> whole =
                wanted.stream().reduce(AtlasCell::union).stream().toList();
        // Several cells leave gaps on a page, so they must save more than a little.
        return Stream.of(whole, coarse, joined)
                .min(Comparator.comparingDouble(option -> area(option, grid) * (option.size() > 1 ? 1.08 : 1)))
                .orElseThrow();
    }

    private static List<AtlasCell> joinWhereCheaper(List<AtlasCell> cells, CellAlignment grid) {
        List<AtlasCell> result = new ArrayList<>();
        for (AtlasCell cell : cells.stream()
                .sorted(Comparator.comparingLong(grid::area).reversed())
                .toList()) {
            int best = -1;
            long leastGrowth = result.size() < MOST_CELLS ? grid.area(cell) + 1 : Long.MAX_VALUE;
            for (int i = 0; i < result.size() && leastGrowth > 0; i++) {
                long growth = grid.area(result.get(i).union(cell)) - grid.area(result.get(i));
                if (growth < leastGrowth) {
                    best = i;
                    leastGrowth = growth;
                }
            }
            if (best < 0) {
                result.add(cell);
            } else {
                result.set(best, result.get(best).union(cell));
            }
        }
        return result;
    }

    private static long area(List<AtlasCell> cells, CellAlignment grid) {
        return cells.stream().mapToLong(grid::area).sum();
    }
}
