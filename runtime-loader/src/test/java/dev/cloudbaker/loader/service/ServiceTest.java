package dev.cloudbaker.loader.service;

import static dev.cloudbaker.loader.service.MockServer.bytes;
import static dev.cloudbaker.loader.service.MockServer.json;
import static dev.cloudbaker.loader.service.MockServer.problem;
import static dev.cloudbaker.loader.service.MockServer.withHeader;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest {
    @AutoClose
    private final MockServer server = new MockServer();

    @Test
    void aPassingFailureIsRetriedWithGrowingWaitsAndThenGivenUp() {
        server.route("/x", problem(503, "Restarting"));
        assertThatThrownBy(() -> server.service().get("/x", Integer.class)).hasMessage("Restarting");
        assertThat(server.seen("/x")).hasSize(4);
        assertThat(server.waits).hasSize(3).isSorted().doesNotHaveDuplicates();
    }

    @Test
    void aRefusalIsNotRetried() {
        server.route("/x", problem(403, "Not yours"));
        assertThatThrownBy(() -> server.service().get("/x", Integer.class)).hasMessage("Not yours");
        assertThat(server.seen("/x")).hasSize(1);
    }

    @Test
    void retryAfterIsObeyedUnlessItIsTooLongToWaitFor() throws IOException {
        server.route("/x", json(200, 7));
        server.next("/x", withHeader("Retry-After", "42", problem(429, "Slow down")));
        assertThat(server.service().get("/x", Integer.class)).isEqualTo(7);
        server.next("/x", withHeader("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT", problem(429, "Slow down")));
        assertThatThrownBy(() -> server.service().get("/x", Integer.class)).hasMessage("Slow down");
        assertThat(server.waits).containsExactly(Duration.ofSeconds(42));
    }

    @Test
    void aRedirectToStorageIsFollowedWithoutTheToken() throws IOException {
        try (MockServer storage = new MockServer()) {
            storage.route("/blob", json(200, 7));
            server.route("/x", withHeader("Location", storage.address() + "/blob", json(307, "")));
            assertThat(server.service().withToken("secret").get("/x", Integer.class))
                    .isEqualTo(7);
            assertThat(server.seen("/x").get(0).authorization()).isEqualTo("Bearer secret");
            assertThat(storage.seen("/blob").get(0).authorization()).isNull();
        }
    }

    @Test
    void aSignInPageInPlaceOfTheServiceCountsAsNoAnswer() {
        server.route("/x", bytes(200, "<html>Hotel Wi-Fi".getBytes(StandardCharsets.UTF_8)));
        assertThatThrownBy(() -> server.service().get("/x", Integer.class))
                .isInstanceOfSatisfying(
                        ServiceException.class, e -> assertThat(e.isPassing()).isTrue());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/", "/api/v1", "/api/v1/", " "})
    void anAddressMayEndInAnyUsualWay(String ending) {
        assertThat(Service.at(server.address() + ending).address("/keys"))
                .hasToString(server.address() + "/api/v1/keys");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "localhost:8080", "file:///tmp", "http://", "http://a b", "http://localhost:99999"})
    void whatIsNotAnHttpAddressIsRefused(String address) {
        assertThatThrownBy(() -> Service.at(address)).hasMessageContaining("http://localhost:8080");
    }
}
