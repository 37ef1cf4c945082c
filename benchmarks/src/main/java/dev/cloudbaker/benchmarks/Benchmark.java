package dev.cloudbaker.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Prints the benchmark's table. Exits 0 if every row ran, whether or not it met its target. */
public final class Benchmark {
    private Benchmark() {}

    private static Map<String, Row> rows() {
        Map<String, Row> rows = new LinkedHashMap<>();
        rows.put("bake", new WholeBakeRow());
        rows.put("importer", new GodotImporterRow());
        rows.put("bc7", new Bc7Row());
        rows.put("astc", new AstcRow());
        rows.put("threads", new ThreadsRow());
        rows.put("cache", new CacheRow());
        rows.put("watch", new WatchRow());
        rows.put("mips", new MipChainRow());
        rows.put("scale", new ScaleRow());
        rows.put("materials", new MaterialsRow());
        rows.put("playarea", new PlayAreaRow());
        rows.put("load", new LoadRow());
        rows.put("frame", new FrameRow());
        rows.put("godot", new GodotRow());
        rows.put("downloads", new DownloadsRow());
        rows.put("upload", new UploadRow());
        rows.put("history", new HistoryRow());
        rows.put("profiler", new ProfilerRow());
        rows.put("size", new SceneSizeRow());
        rows.put("corpus", new CorpusRow());
        return rows;
    }

    /** Takes the checkout, the corpus, and the names of the rows to run; none means all. */
    public static void main(String[] args) throws IOException, InterruptedException {
        Map<String, Row> rows = rows();
        List<String> chosen = args.length > 2 ? List.of(args).subList(2, args.length) : List.copyOf(rows.keySet());
        Path corpus = Path.of(args[1]).normalize();
        if (!rows.keySet().containsAll(chosen)) {
            System.err.println("benchmark: the rows are " + String.join(", ", rows.keySet()));
            System.exit(2);
        }
        System.out.printf(
                "%d cores, %s, Java %s, load %.1f at the start%n%n%s%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("java.version"),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                Figure.HEADER);
        boolean allRan = true;
        for (String name : chosen) {
            try (Bench bench = new Bench(Path.of(args[0]), corpus)) {
                Objects.requireNonNull(rows.get(name)).run(bench);
            } catch (IOException | RuntimeException e) {
                System.err.println("benchmark: " + name + " did not run: " + e);
                allRan = false;
            }
        }
        System.exit(allRan ? 0 : 1);
    }
}
