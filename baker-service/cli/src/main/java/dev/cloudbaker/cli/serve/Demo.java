package dev.cloudbaker.cli.serve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.cli.demo.DemoMods;
import dev.cloudbaker.cli.remote.UploadCommand;
import dev.cloudbaker.loader.service.Answer;
import dev.cloudbaker.loader.service.Service;
import dev.cloudbaker.pack.api.CataloguePage;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.HttpURLConnection;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;

/** Uploads the generated sample mods as any creator would. They get an account of their own, so the admin may review them. */
record Demo(String url, String adminToken, PrintWriter err) {
    private static final String CREATOR = "Demo creator";

    /** A start that was cut short is taken up where it stopped. */
    void addOnce(Path data) throws IOException, InterruptedException {
        Path folder = data.resolve("demo");
        Path done = folder.resolve("uploaded");
        if (Files.exists(done)) {
            return;
        }
        Path fresh = Files.createTempDirectory("baker-demo");
        fresh.toFile().deleteOnExit();
        List<Path> samples = DemoMods.write(fresh);
        Files.createDirectories(folder);
        for (Path sample : samples) {
            sample.toFile().deleteOnExit();
            // The copy is for the user to try things on. A file that has its name already may be their own.
            Path copy = folder.resolve(sample.getFileName());
            if (Files.notExists(copy, LinkOption.NOFOLLOW_LINKS)) {
                Files.copy(sample, copy);
            }
        }
        String account = "/accounts/" + creatorId(folder.resolve("account.id"));
        // A service without a sandbox bakes only an admin's uploads. Nobody else learns this account's token.
        setRole(account, "admin");
        boolean allTaken;
        try {
            allTaken = upload(
                    samples,
                    post(account + "/tokens", Map.of("label", "demo"))
                            .path("token")
                            .asText());
        } finally {
            setRole(account, "creator");
        }
        if (allTaken) {
            Files.createFile(done);
        }
    }

    /** False if one was not taken. */
    private boolean upload(List<Path> samples, String token) throws IOException {
        long uploaded = Service.at(url)
                .withToken(token)
                .get("/mods?mine=true", CataloguePage.class)
                .total();
        for (Path sample : samples.stream().skip(uploaded).toList()) {
            int exit = new CommandLine(new UploadCommand())
                    .setOut(new PrintWriter(Writer.nullWriter()))
                    .setErr(err)
                    .setExecutionExceptionHandler((failure, command, parsed) -> {
                        err.println("baker: " + sample + " was not added: " + failure.getMessage());
                        return CommandLine.ExitCode.SOFTWARE;
                    })
                    .execute(
                            "--server",
                            url,
                            "--token=" + token,
                            "--no-wait",
                            sample.toAbsolutePath().toString());
            if (exit != CommandLine.ExitCode.OK) {
                return false;
            }
        }
        return true;
    }

    /** The account is known by the id in this file, since anyone's may have its name. */
    private String creatorId(Path file) throws IOException {
        if (Files.notExists(file) || Files.size(file) == 0) {
            Files.writeString(
                    file,
                    post("/accounts", Map.of("name", CREATOR, "role", "creator"))
                            .path("id")
                            .asText());
        }
        return Files.readString(file).strip();
    }

    /** {@link Service} is built on a class that cannot send PATCH. */
    private void setRole(String account, String role) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(admin().address(account))
                .header("Authorization", "Bearer " + adminToken)
                .header("Content-Type", "application/json")
                .method("PATCH", HttpRequest.BodyPublishers.ofByteArray(Json.bytes(Map.of("role", role))))
                .build();
        HttpResponse<String> answer = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(request, HttpResponse.BodyHandlers.ofString());
        if (answer.statusCode() != HttpURLConnection.HTTP_OK) {
            throw new IOException("The account " + CREATOR + " did not get the role " + role + ": " + answer.body());
        }
    }

    private Service admin() {
        return Service.at(url).withToken(adminToken);
    }

    private JsonNode post(String route, Object body) throws IOException {
        try (Answer answer = admin().post(route, body)) {
            return answer.json(JsonNode.class);
        }
    }
}
