package dev.cloudbaker.pipeline.optimise.atlas;

import dev.cloudbaker.pack.container.Digests;
import dev.cloudbaker.pipeline.image.ColourSpread;
import dev.cloudbaker.pipeline.image.Decoding;
import dev.cloudbaker.pipeline.image.Image;
import dev.cloudbaker.pipeline.image.ImageRole;
import dev.cloudbaker.pipeline.image.Pixels;
import dev.cloudbaker.pipeline.image.Resampler;
import dev.cloudbaker.pipeline.scene.Factors;
import dev.cloudbaker.pipeline.scene.Material;
import dev.cloudbaker.pipeline.scene.RenderState;
import dev.cloudbaker.pipeline.scene.Sampler;
import dev.cloudbaker.pipeline.scene.Texture;
import dev.cloudbaker.pipeline.scene.TextureSlot;
import dev.cloudbaker.pipeline.texture.TextureSize;
import dev.cloudbaker.pipeline.texture.plan.TextureUse;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** One layer of an atlas as an image, painted from its sources on demand. */
final class AtlasPage implements Image {
    /** What painting needs of a sheet. A page lasts to the end of the bake, and a sheet holds a copy of its members' UVs. */
    private record Sheet(Material material, TextureSize size, List<AtlasLayout.Spot> spots) {}

    private final String name;
    private final CellAlignment grid;
    private final TextureSize size;
    private final List<Sheet> sheets;
    private final AtlasLayer layer;
    private final Factors shared;
    private final int halvings;
    private final String contentKey;

    /** The page is to be multiplied by {@code shared}, so each sheet's own factors are painted relative to those. */
    AtlasPage(String name, AtlasLayout layout, AtlasLayer layer, Factors shared) {
        this.name = name;
        this.grid = layout.grid();
        this.sheets = layout.spots().entrySet().stream()
                .map(entry ->
                        new Sheet(entry.getKey().material(), entry.getKey().size(), entry.getValue()))
                .toList();
        this.layer = layer;
        this.shared = shared;
        this.halvings = layout.halvings(layer);
        this.size = new TextureSize(layout.width() >> halvings, layout.height() >> halvings);
        this.contentKey = Digests.sha256(StandardCharsets.UTF_8.encode(recipe()));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public int width() {
        return size.width();
    }

    @Override
    public int height() {
        return size.height();
    }

    @Override
    public String contentKey() {
        return contentKey;
    }

    Sampler sampler(boolean nearest) {
        return new Sampler(Sampler.Wrap.CLAMP, Sampler.Wrap.CLAMP, nearest, grid.lastMip() - halvings);
    }

    @Override
    public Pixels decode() {
        Pixels page = Pixels.blank(width(), height());
        int empty = layer == AtlasLayer.NORMAL ? 0x8080FFFF : 0x000000FF;
        IntBuffer texels = ByteBuffer.wrap(page.rgba()).asIntBuffer();
        for (int at = 0; at < texels.limit(); at++) {
            texels.put(at, empty);
        }
        // Cells do not overlap, so sheets can be painted at once.
        Decoding.sideBySide(
                        sheets,
                        sheets.stream()
                                .flatMap(sheet -> TextureUse.allOf(sheet.material()))
                                .map(TextureUse::image))
                .forEach(sheet -> paint(page, sheet));
        return page;
    }

    private void paint(Pixels page, Sheet sheet) {
        Map<Image, Pixels> decoded = new HashMap<>();
        for (Tint tint : tints(sheet)) {
            Texture texture = sheet.material().textures().get(tint.slot());
            Pixels source = texture == null
                    ? Pixels.blank(1, 1)
                    : decoded.computeIfAbsent(texture.image(), image -> source(sheet, tint.slot(), texture));
            Sampler sampler = texture == null ? Sampler.DEFAULT : texture.sampler();
            for (int channel : tint.channels()) {
                byte[] table = new byte[256];
                for (int value = 0; value < table.length; value++) {
                    table[value] = texture == null ? tint.flat(channel) : tint.apply(channel, value);
                }
                sheet.spots().forEach(spot -> copy(source, sampler, spot, page, channel, table));
            }
            if (keepsAlpha(sheet, tint.slot())) {
                byte[] same = new byte[256];
                IntStream.range(0, same.length).forEach(value -> same[value] = (byte) value);
                sheet.spots().forEach(spot -> copy(source, sampler, spot, page, 3, same));
            }
        }
    }

    private Pixels source(Sheet sheet, TextureSlot slot, Texture texture) {
        Pixels pixels = keepsAlpha(sheet, slot)
                ? ColourSpread.apply(texture.image().decode())
                : texture.image().decode();
        int width = sheet.size().width() >> halvings;
        int height = sheet.size().height() >> halvings;
        ImageRole role = TextureUse.role(slot);
        return texture.sampler().nearest()
                ? Resampler.box(pixels, width, height, role)
                : Resampler.resize(
                        pixels, width, height, role, texture.sampler().tiling());
    }

    /** Fills one channel of a spot. The gutter gets what the source's own sampler would read there. */
    private void copy(Pixels source, Sampler sampler, AtlasLayout.Spot spot, Pixels page, int channel, byte[] table) {
        AtlasCell cell = spot.cell();
        int[] columns = new int[(grid.steps(cell.width()) * grid.step()) >> halvings];
        Arrays.setAll(columns, x -> 4 * sampler.wrapS().texel((cell.left() >> halvings) + x, source.width()) + channel);
        int rows = (grid.steps(cell.height()) * grid.step()) >> halvings;
        byte[] from = source.rgba();
        byte[] to = page.rgba();
        for (int y = 0; y < rows; y++) {
            int row = 4 * source.width() * sampler.wrapT().texel((cell.top() >> halvings) + y, source.height());
            int at = 4 * (((spot.top() >> halvings) + y) * page.width() + (spot.left() >> halvings)) + channel;
            for (int x = 0; x < columns.length; x++) {
                to[at + 4 * x] = table[from[row + columns[x]] & 0xFF];
            }
        }
    }

    private List<Tint> tints(Sheet sheet) {
        return TextureSlot.MAPPED.stream()
                .filter(slot -> AtlasLayer.of(slot) == layer)
                .map(slot -> Tint.of(slot, sheet.material().factors(), shared))
                .toList();
    }

    private static boolean keepsAlpha(Sheet sheet, TextureSlot slot) {
        return slot == TextureSlot.BASE_COLOUR
                && sheet.material().textures().containsKey(slot)
                && sheet.material().surface().alphaMode() != RenderState.AlphaMode.OPAQUE;
    }

    /** All that the pixels depend on. An emissive page that is painted like the colour page gets the same recipe. */
    private String recipe() {
        StringBuilder recipe = new StringBuilder(
                "page " + TextureUse.role(layer.mainSlot()) + grid + width() + "x" + height() + "/" + halvings);
        sheets.forEach(sheet -> {
            recipe.append(sheet.spots()).append(sheet.size());
            for (Tint tint : tints(sheet)) {
                Texture texture = sheet.material().textures().get(tint.slot());
                recipe.append(tint.factors())
                        .append(texture == null ? "flat" : texture.image().contentKey() + texture.sampler())
                        .append(keepsAlpha(sheet, tint.slot()));
            }
        });
        return recipe.toString();
    }
}
