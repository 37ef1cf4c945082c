package dev.cloudbaker.contract.report;

/** The upload as authored, counted as packs are. Draw calls include points and lines, which packs leave out. */
public record SourceCounts(long triangles, long drawCalls, long materials, long images) {
    /** The counts of an upload without a model. */
    public static final SourceCounts NONE = new SourceCounts(0, 0, 0, 0);
}
