package dev.cloudbaker.loader.download;

/** Hears, on the downloading thread, how many bytes have arrived. */
public interface DownloadProgress {
    DownloadProgress NONE = (done, total) -> {};

    void update(long done, long total);
}
