package dev.cloudbaker.contract.job;

import java.nio.file.Path;

/**
 * The folder through which the server and a bake process talk. The server starts {@link #MAIN_CLASS} with the folder as
 * its argument, perhaps long before there is a job. It then writes {@link #order} and one file in {@link #upload}, and
 * sends one byte to standard input. The process prints one {@link BakeProgress} a line as JSON, and ends with a {@link
 * JobExit}, or at once when its standard input closes.
 */
public record JobFolder(Path root) {
    public static final String MAIN_CLASS = "dev.cloudbaker.pipeline.BakeProcess";

    /** A second argument, which says that no job is waiting: the process may warm itself up until the byte comes. */
    public static final String WARM_UP = "warm-up";

    public static final String REPORT = "report.json";

    /** The {@link BakeOrder}, as JSON. */
    public Path order() {
        return root.resolve("order.json");
    }

    /** Holds the upload alone, under the creator's file name. */
    public Path upload() {
        return root.resolve("upload");
    }

    /** If this folder exists, earlier bakes' work is reused from it and added to it, as flat files. It holds one creator's only. */
    public Path cache() {
        return root.resolve("cache");
    }

    /** Receives each platform's pack, {@link #REPORT} and the report's pictures. */
    public Path output() {
        return root.resolve("out");
    }

    /** After a refusal or a fault, the reason as UTF-8 text for the creator. */
    public Path reason() {
        return root.resolve("reason.txt");
    }
}
