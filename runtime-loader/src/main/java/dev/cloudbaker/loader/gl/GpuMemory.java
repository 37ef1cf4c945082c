package dev.cloudbaker.loader.gl;

import static org.lwjgl.opengl.GL33C.*;

import dev.cloudbaker.loader.model.Accessor;
import dev.cloudbaker.loader.model.Material;
import dev.cloudbaker.loader.monitor.FrameMonitor;
import dev.cloudbaker.loader.render.DrawList;
import dev.cloudbaker.loader.render.GpuTexture;
import dev.cloudbaker.pack.play.FirstUse;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.lwjgl.opengl.ARBTextureCompressionBPTC;
import org.lwjgl.opengl.GL;
import org.lwjgl.opengl.GL33C;
import org.lwjgl.opengl.GLCapabilities;
import org.lwjgl.opengl.KHRTextureCompressionASTCLDR;
import org.lwjgl.system.MemoryUtil;

/** The buffers, textures and samplers that have been uploaded. */
final class GpuMemory {
    private final IdentityHashMap<ByteBuffer, Integer> buffers = new IdentityHashMap<>();
    private final Map<GpuTexture, Integer> textures = new HashMap<>();
    private final Map<Material.Sampler, Integer> samplers = new HashMap<>();
    private final FrameMonitor monitor;

    GpuMemory(FrameMonitor monitor) {
        this.monitor = monitor;
    }

    static boolean samples(TextureFormat format) {
        GLCapabilities gl = GL.getCapabilities();
        return format == TextureFormat.BC7
                ? gl.OpenGL42 || gl.GL_ARB_texture_compression_bptc
                : gl.GL_KHR_texture_compression_astc_ldr;
    }

    void upload(ByteBuffer view, int offset, int bytes) {
        glBindBuffer(GL_COPY_WRITE_BUFFER, buffers.computeIfAbsent(view, unused -> glGenBuffers()));
        if (offset == 0) {
            monitor.firstUse(FirstUse.Kind.UPLOAD, "vertices");
            glBufferData(GL_COPY_WRITE_BUFFER, view.limit(), GL_STATIC_DRAW);
        }
        withDirect(view.slice(offset, bytes), slice -> glBufferSubData(GL_COPY_WRITE_BUFFER, offset, slice));
    }

    void upload(GpuTexture texture, int level, int firstRow, int rows, ByteBuffer texels) {
        GpuTexture.Shape shape = texture.shape();
        glBindTexture(GL_TEXTURE_2D, textures.computeIfAbsent(texture, this::create));
        int width = shape.width(level);
        withDirect(texels, band -> {
            if (shape.encoding().blockSide() > 1) {
                glCompressedTexSubImage2D(GL_TEXTURE_2D, level, 0, firstRow, width, rows, internalFormat(shape), band);
            } else {
                glTexSubImage2D(GL_TEXTURE_2D, level, 0, firstRow, width, rows, channels(shape), type(shape), band);
            }
        });
    }

    /** Room for what a list writes each frame. The caller deletes it. */
    FrameData reserve(DrawList list) {
        monitor.firstUse(FirstUse.Kind.UPLOAD, "the frame's table");
        return new FrameData(list.table().length);
    }

    int buffer(Accessor accessor) {
        return Objects.requireNonNull(buffers.get(accessor.view()), "a buffer was not uploaded");
    }

    int texture(GpuTexture texture) {
        return Objects.requireNonNull(textures.get(texture), texture.name());
    }

    int sampler(Material.Sampler settings) {
        return samplers.computeIfAbsent(settings, unused -> {
            int sampler = glGenSamplers();
            glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, settings.minFilter());
            glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, settings.magFilter());
            glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, settings.wrapS());
            glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, settings.wrapT());
            // At a limit of exactly 0, OpenGL would use the magnifying filter for everything.
            glSamplerParameterf(sampler, GL_TEXTURE_MAX_LOD, Math.max(0.001f, (float) settings.maxLevel()));
            return sampler;
        });
    }

    void freeAll() {
        buffers.values().forEach(GL33C::glDeleteBuffers);
        textures.values().forEach(GL33C::glDeleteTextures);
        samplers.values().forEach(GL33C::glDeleteSamplers);
        buffers.clear();
        textures.clear();
        samplers.clear();
    }

    private int create(GpuTexture texture) {
        monitor.firstUse(FirstUse.Kind.UPLOAD, texture.name());
        return allocate(texture.shape());
    }

    /** A new, bound texture with room for every level. Without a sampler, it is read texel by texel. */
    static int allocate(GpuTexture.Shape shape) {
        int name = glGenTextures();
        int format = internalFormat(shape);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, shape.levels() - 1);
        if (shape.levels() == 1) {
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
            glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        }
        for (int level = 0; level < shape.levels(); level++) {
            int width = shape.width(level);
            int height = shape.height(level);
            if (shape.encoding().blockSide() > 1) {
                glCompressedTexImage2D(GL_TEXTURE_2D, level, format, width, height, 0, shape.bytes(level), 0L);
            } else {
                glTexImage2D(GL_TEXTURE_2D, level, format, width, height, 0, channels(shape), type(shape), 0L);
            }
        }
        return name;
    }

    /** Bytes from a pack are direct already, and go to the driver as they lie. */
    private static void withDirect(ByteBuffer bytes, Consumer<ByteBuffer> use) {
        if (bytes.isDirect()) {
            use.accept(bytes);
            return;
        }
        ByteBuffer copy = MemoryUtil.memAlloc(bytes.remaining());
        try {
            use.accept(copy.put(bytes).flip());
        } finally {
            MemoryUtil.memFree(copy);
        }
    }

    private static int internalFormat(GpuTexture.Shape shape) {
        boolean srgb = shape.srgb();
        return switch (shape.encoding()) {
            case ASTC_4X4 ->
                srgb
                        ? KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_4x4_KHR
                        : KHRTextureCompressionASTCLDR.GL_COMPRESSED_RGBA_ASTC_4x4_KHR;
            case ASTC_6X6 ->
                srgb
                        ? KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_6x6_KHR
                        : KHRTextureCompressionASTCLDR.GL_COMPRESSED_RGBA_ASTC_6x6_KHR;
            case ASTC_8X8 ->
                srgb
                        ? KHRTextureCompressionASTCLDR.GL_COMPRESSED_SRGB8_ALPHA8_ASTC_8x8_KHR
                        : KHRTextureCompressionASTCLDR.GL_COMPRESSED_RGBA_ASTC_8x8_KHR;
            case BC7 ->
                srgb
                        ? ARBTextureCompressionBPTC.GL_COMPRESSED_SRGB_ALPHA_BPTC_UNORM_ARB
                        : ARBTextureCompressionBPTC.GL_COMPRESSED_RGBA_BPTC_UNORM_ARB;
            case RGBA8 -> srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8;
            case RGB_FLOAT -> GL_RGB32F;
            case RGBA_FLOAT -> GL_RGBA32F;
        };
    }

    private static int channels(GpuTexture.Shape shape) {
        return shape.encoding() == GpuTexture.Encoding.RGB_FLOAT ? GL_RGB : GL_RGBA;
    }

    private static int type(GpuTexture.Shape shape) {
        return shape.encoding() == GpuTexture.Encoding.RGBA8 ? GL_UNSIGNED_BYTE : GL_FLOAT;
    }
}
