package dev.cloudbaker.pack.ktx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloudbaker.pack.block.AstcDecoder;
import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.testing.Astcenc;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BlockDecoderTest {
    private static final int WIDTH = 382;
    private static final int HEIGHT = 301;

    @Test
    void randomBc7BlocksOfEveryModeDecodeAsTinybcdecHasThem() {
        byte[] blocks = new byte[(int) TextureFormat.BC7.levelBytes(WIDTH, HEIGHT, 0)];
        new Random(1).nextBytes(blocks);
        for (int block = 0; block < blocks.length / 16; block++) {
            blocks[16 * block] = (byte) ((blocks[16 * block] | 1) << block % 8);
        }

        byte[] expected = be.twofold.tinybcdec.BlockDecoder.bc7().decode(blocks, 0, WIDTH, HEIGHT);

        assertThat(decode(TextureFormat.BC7, blocks)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"ASTC_4X4,true", "ASTC_6X6,true", "ASTC_6X6,false", "ASTC_8X8,true"})
    void randomAstcBlocksDecodeAsAstcencHasThem(TextureFormat format, boolean srgb, @TempDir Path folder)
            throws Exception {
        byte[] blocks = legalRandomBlocks(format);

        byte[] expected = Astcenc.decode(blocks, format.blockSide(), srgb, WIDTH, HEIGHT, folder);

        // astcenc goes through half floats, which can move a value by one.
        byte[] actual = decode(format, blocks);
        assertThat(IntStream.range(0, actual.length)
                        .map(i -> Math.abs((actual[i] & 255) - (expected[i] & 255)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(1);
    }

    private static byte[] legalRandomBlocks(TextureFormat format) {
        ByteBuffer blocks =
                ByteBuffer.allocate((int) format.levelBytes(WIDTH, HEIGHT, 0)).order(ByteOrder.LITTLE_ENDIAN);
        AstcDecoder decoder = new AstcDecoder(format.blockSide());
        int[] texels = new int[format.blockSide() * format.blockSide()];
        Random random = new Random(2);
        while (blocks.hasRemaining()) {
            long low = random.nextLong();
            long high = random.nextLong();
            decoder.decode(low, high, texels);
            if (IntStream.of(texels).anyMatch(texel -> texel != texels[0])) {
                blocks.putLong(low).putLong(high);
            }
        }
        return blocks.array();
    }

    private static byte[] decode(TextureFormat format, byte[] blocks) {
        ByteBuffer rgba = ByteBuffer.allocate(4 * WIDTH * HEIGHT);
        BlockDecoder.decode(format, WIDTH, HEIGHT, ByteBuffer.wrap(blocks), rgba);
        return rgba.array();
    }
}
