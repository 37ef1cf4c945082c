package dev.cloudbaker.pipeline.scene;

import dev.cloudbaker.pipeline.image.Image;

/** An image as one slot samples it, through UV set 0 or 1. */
public record Texture(Image image, int uvSet, UvTransform transform, Sampler sampler) {
    /** An image on the first UV set, repeating and filtered. */
    public static Texture of(Image image) {
        return new Texture(image, 0, UvTransform.IDENTITY, Sampler.DEFAULT);
    }

    public Texture withImage(Image newImage) {
        return new Texture(newImage, uvSet, transform, sampler);
    }
}
