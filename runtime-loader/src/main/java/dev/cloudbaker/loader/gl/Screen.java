package dev.cloudbaker.loader.gl;

/**
 * The size of a picture in pixels.
 *
 * @param samples for each pixel, as far as the GPU allows; 1 for no multisampling
 */
public record Screen(int width, int height, int samples) {}
