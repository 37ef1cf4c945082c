package dev.cloudbaker.loader.render;

import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;

/**
 * The one interface that a game with its own renderer implements. Every call comes on the frame thread. Buffers,
 * textures and parts are told apart by identity, and whatever a part names is uploaded before it is compiled or drawn.
 */
public interface Renderer {
    /** Whether the GPU takes this format. Textures in any other are decoded to RGBA8 while loading. */
    boolean samples(TextureFormat format);

    /** Copies a slice of an accessor's buffer view. Slices come in order, the first at offset 0. */
    void upload(ByteBuffer view, int offset, int bytes);

    /** Copies a band of one mip level. Bands come in order, the largest level first, and hold whole blocks. */
    void upload(GpuTexture texture, int level, int firstRow, int rows, ByteBuffer texels);

    /** Starts on a part's shaders if need be, and says whether they are ready. If they fail, it uses a fallback. */
    boolean compile(Part part);

    /** Gives up on a part's shaders, and draws it in a plain material from now on. */
    void useFallback(Part part);

    /** Draws a frame. It must not allocate, unless it has a first use to report to the monitor. */
    void draw(DrawList list);

    /** Draws a frame into a tiny hidden target that has the real one's formats and samples. */
    void drawHidden(DrawList list);

    /** Waits until the GPU has done all that it was given. */
    void finish();

    /** Frees everything that was uploaded or compiled. */
    void freeAll();
}
