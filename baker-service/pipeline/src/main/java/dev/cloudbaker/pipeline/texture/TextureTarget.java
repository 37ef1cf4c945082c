package dev.cloudbaker.pipeline.texture;

import dev.cloudbaker.pack.profile.TextureFormat;
import dev.cloudbaker.pack.profile.TextureQuality;
import java.nio.file.Path;

/** A KTX2 file to be written, with the size of its largest level. */
public record TextureTarget(int width, int height, TextureFormat format, TextureQuality quality, Path file) {
    long gpuBytes() {
        return format.gpuBytes(width, height);
    }
}
