package dev.cloudbaker.testing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Arm's reference ASTC decoder, as Debian packages it. */
public final class Astcenc {
    private static final int DDS_HEADER_BYTES = 128;

    private Astcenc() {}

    /** Decodes square blocks to RGBA8, top row first, using {@code folder} for its files. */
    public static byte[] decode(byte[] blocks, int blockSide, boolean srgb, int width, int height, Path folder)
            throws IOException, InterruptedException {
        ByteBuffer astc = ByteBuffer.allocate(16 + blocks.length).order(ByteOrder.LITTLE_ENDIAN);
        astc.putInt(0x5CA1AB13).put((byte) blockSide).put((byte) blockSide).put((byte) 1);
        // The sizes have three bytes each, so each write covers the top byte of the one before.
        astc.putInt(7, width).putInt(10, height).putInt(13, 1).put(16, blocks);
        Path in = Files.write(folder.resolve("blocks.astc"), astc.array());
        Path out = folder.resolve("texels.dds");
        String program = Prerequisites.program("astcenc").toString();
        Process process = new ProcessBuilder(program, srgb ? "-ds" : "-dl", in.toString(), out.toString())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException("astcenc failed: " + output);
        }
        byte[] dds = Files.readAllBytes(out);
        // An opaque image is written without alpha.
        int texels = width * height;
        int channels = (dds.length - DDS_HEADER_BYTES) / texels;
        byte[] rgba = new byte[4 * texels];
        Arrays.fill(rgba, (byte) 255);
        for (int texel = 0; texel < texels; texel++) {
            System.arraycopy(dds, dds.length - channels * (texels - texel), rgba, 4 * texel, channels);
        }
        return rgba;
    }
}
