package dev.cloudbaker.server.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloudbaker.pack.api.ProblemDetails;
import dev.cloudbaker.pack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;

/** What the service answered. */
public record Answer(HttpResponse<byte[]> response) {
    public int status() {
        return response.statusCode();
    }

    /** The first header of this name, or null. */
    public String header(String name) {
        return response.headers().firstValue(name).orElse(null);
    }

    public byte[] bytes() {
        return response.body();
    }

    public String text() {
        return new String(bytes(), StandardCharsets.UTF_8);
    }

    /** Asserts the status. */
    public Answer expect(int status) {
        assertThat(status())
                .as(() -> response.request() + " answered " + text())
                .isEqualTo(status);
        return this;
    }

    /** Asserts that this is an RFC 9457 error of the status, and returns its detail. */
    public String problem(int status) {
        assertThat(expect(status).header("Content-Type")).startsWith("application/problem+json");
        ProblemDetails problem = as(ProblemDetails.class);
        assertThat(problem.status()).isEqualTo(status);
        return problem.detail();
    }

    public JsonNode json() {
        return as(JsonNode.class);
    }

    public <T> T as(Class<T> type) {
        try {
            return Json.MAPPER.readValue(bytes(), type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
