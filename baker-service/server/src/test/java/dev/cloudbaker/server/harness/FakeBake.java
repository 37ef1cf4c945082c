package dev.cloudbaker.server.harness;

import dev.cloudbaker.contract.job.BakeOrder;
import dev.cloudbaker.contract.job.JobExit;
import dev.cloudbaker.contract.job.JobFolder;
import dev.cloudbaker.contract.job.ServerPipe;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Stands in for the pipeline, which the server may not depend on. The upload is a text file of {@code key=value} lines
 * that says how the bake goes:
 *
 * <ul>
 *   <li>{@code triangles}: the packs' cost. Over 100,000 breaks the mobile budget, and over 500,000 that of the PC.
 *   <li>{@code name}, {@code author}, {@code node}: text for the manifest, and the offender in a violation.
 *   <li>{@code artist}, {@code mapper}, {@code description}, {@code fit}: the report's details.
 *   <li>{@code forbids}: what the file's licence forbids, if it has one.
 *   <li>{@code type}: what a {@code mod.json} or a guess would give, if the order has none.
 *   <li>{@code bytes}, {@code millis}: how large the packs are, and how long the bake takes.
 *   <li>{@code act}: a way to misbehave, from {@link #misbehave} or {@link FakeOutput}.
 * </ul>
 */
public final class FakeBake {
    private static final ServerPipe SERVER = ServerPipe.open();

    private FakeBake() {}

    public static void main(String[] arguments) throws Exception {
        JobFolder job = new JobFolder(Path.of(arguments[0]));
        boolean stoodBy = arguments.length > 1;
        SERVER.awaitJob();
        Properties script = new Properties();
        try (Stream<Path> uploads = Files.list(job.upload());
                var reader = Files.newBufferedReader(uploads.findFirst().orElseThrow())) {
            script.load(reader);
        }
        System.out.println("{\"stage\":\"textures\",\"fraction\":0.5}");
        Thread.sleep(Long.parseLong(script.getProperty("millis", "0")));
        if (script.getProperty("act", "").equals("introduce")) {
            end(job, JobExit.REFUSED, "stood-by=" + stoodBy);
        }
        misbehave(job, script);
        BakeOrder order = Json.MAPPER.readValue(job.order().toFile(), BakeOrder.class);
        new FakeOutput(order, script).write(job.output());
        SERVER.exit(JobExit.BAKED);
    }

    private static void misbehave(JobFolder job, Properties script) throws Exception {
        switch (script.getProperty("act", "")) {
            case "refuse" -> end(job, JobExit.REFUSED, "stage.glb is not a model");
            case "fault" -> end(job, JobExit.OUR_FAULT, "Our fault, attempt " + countInCache(job));
            case "print-full" -> {
                System.out.println("A node named java.lang.OutOfMemoryError: No space left on device");
                end(job, JobExit.OUR_FAULT, "Our fault, attempt " + countInCache(job));
            }
            case "count" -> end(job, JobExit.REFUSED, "Bake " + countInCache(job) + " with this cache");
            case "crash" -> Runtime.getRuntime().halt(139);
            case "hang" -> Thread.sleep(Long.MAX_VALUE);
            case "fill-heap" -> System.out.println(new byte[1 << 30].length);
            case "fill-native" -> fillNativeMemory(300L << 20);
            case "fill-disk" -> {
                Files.write(job.root().resolve("junk"), new byte[40 << 20]);
                Thread.sleep(Long.MAX_VALUE);
            }
            case "meet-full-disk" -> meetFullDisk(job);
            case "nearly-fill-disk" -> {
                if (countInCache(job) <= 3) {
                    Files.write(
                            job.root().resolve("junk"),
                            new byte[(int) job.root().toFile().getUsableSpace() - 900_000]);
                    end(job, JobExit.OUR_FAULT, "Our fault");
                }
            }
            case "learn-licence" -> {
                if (countInCache(job) == 1) {
                    script.remove("forbids");
                } else if (script.containsKey("later-triangles")) {
                    script.put("triangles", script.get("later-triangles"));
                }
            }
            case "look-around" -> end(job, JobExit.REFUSED, lookAround(script));
            default -> {}
        }
    }

    /** More attempts than a fault is given find no room. */
    private static void meetFullDisk(JobFolder job) throws Exception {
        if (countInCache(job) <= 4) {
            SERVER.exit(JobExit.DISK_FULL);
        }
    }

    /** What this process can reach of a port and a file that the test set up. */
    private static String lookAround(Properties script) {
        boolean connected;
        try (Socket socket =
                new Socket(InetAddress.getLoopbackAddress(), Integer.parseInt(script.getProperty("port")))) {
            connected = socket.isConnected();
        } catch (IOException e) {
            connected = false;
        }
        return "port=" + connected + " file=" + Files.exists(Path.of(script.getProperty("file"))) + " environment="
                + new TreeSet<>(System.getenv().keySet());
    }

    private static long countInCache(JobFolder job) throws IOException {
        Files.createTempFile(job.cache(), "", "");
        try (Stream<Path> entries = Files.list(job.cache())) {
            return entries.count();
        }
    }

    /** As a native library would: where none of the JVM's own limits counts it. */
    private static void fillNativeMemory(long bytes) throws Exception {
        Class<?> type = Class.forName("sun.misc.Unsafe");
        var instance = type.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object address = type.getMethod("allocateMemory", long.class).invoke(instance.get(null), bytes);
        type.getMethod("setMemory", long.class, long.class, byte.class)
                .invoke(instance.get(null), address, bytes, (byte) 1);
        Thread.sleep(Long.MAX_VALUE);
    }

    private static void end(JobFolder job, JobExit exit, String reason) throws Exception {
        Files.writeString(job.reason(), reason);
        SERVER.exit(exit);
    }
}
