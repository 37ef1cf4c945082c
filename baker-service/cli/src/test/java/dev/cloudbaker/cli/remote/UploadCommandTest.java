package dev.cloudbaker.cli.remote;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cloudbaker.cli.Outcome;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadCommandTest {
    @TempDir
    Path folder;

    @Test
    void anUploadWhoseAnswerIsLostIsSentAgainUnderTheSameKey() throws IOException {
        List<String> keys = new CopyOnWriteArrayList<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/me", exchange -> answer(exchange, 200, "{}"));
        server.createContext("/api/v1/mods", exchange -> {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            keys.add(exchange.getRequestHeaders().getFirst("Idempotency-Key"));
            switch (keys.size()) {
                case 1 -> throw new IOException("Drops the connection");
                case 2 -> answer(exchange, 502, "<html>Bad gateway");
                default -> answer(exchange, 202, "{\"id\":\"neon\",\"version\":1}");
            }
        });
        server.start();
        try {
            Path model = Files.write(folder.resolve("neon.glb"), new byte[300_000]);
            Path token = Files.writeString(folder.resolve("token"), "\uFEFFsecret\r\n");
            String address = "http://127.0.0.1:" + server.getAddress().getPort();
            assertThat(Outcome.of("upload", model, "--no-wait", "--server", address, "--token-file", token))
                    .isEqualTo(new Outcome(0, "neon@1" + System.lineSeparator(), ""));
            assertThat(keys).hasSize(3).doesNotContainNull().containsOnly(keys.get(0));
        } finally {
            server.stop(0);
        }
    }

    @Test
    void aFolderIsSentWithoutItsHiddenFilesAndLinksAndSaysSo() throws IOException {
        Path mod = folder.resolve("mod");
        Files.writeString(Files.createDirectories(mod.resolve("textures")).resolve("é.png"), "png");
        Files.writeString(Files.createDirectories(mod.resolve(".git")).resolve("config"), "private");
        Files.createSymbolicLink(mod.resolve("link"), Files.writeString(folder.resolve("outside"), "private"));
        List<Path> leftOut = new ArrayList<>();
        FolderZip.write(mod, folder.resolve("mod.zip"), leftOut::add);
        try (ZipFile zip = new ZipFile(folder.resolve("mod.zip").toFile())) {
            assertThat(zip.stream().map(ZipEntry::getName)).containsExactly("textures/é.png");
        }
        assertThat(leftOut).containsExactlyInAnyOrder(Path.of(".git"), Path.of("link"));
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        exchange.sendResponseHeaders(status, 0);
        exchange.getResponseBody().write(body.getBytes(StandardCharsets.UTF_8));
        exchange.close();
    }
}
