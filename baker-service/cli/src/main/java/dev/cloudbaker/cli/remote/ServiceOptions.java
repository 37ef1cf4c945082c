package dev.cloudbaker.cli.remote;

import dev.cloudbaker.cli.terminal.BadInput;
import dev.cloudbaker.loader.service.Service;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which service to call, and as whom. */
final class ServiceOptions {
    @Option(
            names = "--server",
            paramLabel = "URL",
            defaultValue = "${env:BAKER_SERVER:-http://localhost:8080}",
            description = "The service. Default: BAKER_SERVER, or else http://localhost:8080.")
    private String server = "";

    @Option(
            names = "--token",
            paramLabel = "TOKEN",
            defaultValue = "${env:BAKER_TOKEN}",
            description = "Your token. Default: BAKER_TOKEN, which other users of the machine cannot see.")
    private @Nullable String token;

    @Option(names = "--token-file", paramLabel = "FILE", description = "A file that holds your token.")
    private @Nullable Path tokenFile;

    Optional<String> token() throws IOException {
        if (tokenFile == null) {
            return Optional.ofNullable(token).map(String::strip).filter(text -> !text.isEmpty());
        }
        if (!Files.isRegularFile(tokenFile)) {
            throw new BadInput(tokenFile + ": there is no such token file");
        }
        String text = new String(Files.readAllBytes(tokenFile), StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .strip();
        if (!text.matches("[!-~]+")) {
            throw new BadInput(tokenFile + " must hold the token alone, saved as plain UTF-8 text");
        }
        return Optional.of(text);
    }

    Service service() throws IOException {
        try {
            Service anonymous = Service.at(server);
            return token().map(anonymous::withToken).orElse(anonymous);
        } catch (IllegalArgumentException e) {
            throw new BadInput(String.valueOf(e.getMessage()));
        }
    }
}
