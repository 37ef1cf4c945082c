package dev.cloudbaker.benchmarks;

import dev.cloudbaker.loader.render.DrawList;
import dev.cloudbaker.loader.render.GpuTexture;
import dev.cloudbaker.loader.render.Part;
import dev.cloudbaker.loader.render.Renderer;
import dev.cloudbaker.pack.profile.TextureFormat;
import java.nio.ByteBuffer;

/** A renderer that takes everything and does nothing, so that what is timed is the loader without a driver. */
final class IdleRenderer implements Renderer {
    @Override
    public boolean samples(TextureFormat format) {
        return true;
    }

    @Override
    public void upload(ByteBuffer view, int offset, int bytes) {}

    @Override
    public void upload(GpuTexture texture, int level, int firstRow, int rows, ByteBuffer texels) {}

    @Override
    public boolean compile(Part part) {
        return true;
    }

    @Override
    public void useFallback(Part part) {}

    @Override
    public void draw(DrawList list) {}

    @Override
    public void drawHidden(DrawList list) {}

    @Override
    public void finish() {}

    @Override
    public void freeAll() {}
}
