package dev.cloudbaker.server.web;

import dev.cloudbaker.server.harness.Answer;
import dev.cloudbaker.server.harness.Client;
import dev.cloudbaker.server.harness.Service;
import java.net.http.HttpRequest;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A browser reduced to its cookie, which can send what a real one would not. */
public record FormUser(Service service, String cookie) {
    private static final Pattern CSRF = Pattern.compile("name=\"csrf\" value=\"(\\w+)\"");

    public static FormUser signIn(Service service, Client account) {
        String cookie = new FormUser(service, "none=")
                .post("/console/sign-in", "token=" + account.token())
                .expect(303)
                .header("Set-Cookie");
        return new FormUser(service, cookie.substring(0, cookie.indexOf(';')));
    }

    public Answer get(String path) {
        return service.anyone().get(path, "Cookie", cookie, "Accept", "text/html");
    }

    /** {@code headers} are names and values by turns. */
    public Answer post(String path, String form, String... headers) {
        return service.anyone()
                .send(
                        "POST",
                        path,
                        HttpRequest.BodyPublishers.ofString(form),
                        Stream.concat(
                                        Stream.of(
                                                "Cookie", cookie, "Content-Type", "application/x-www-form-urlencoded"),
                                        Stream.of(headers))
                                .toArray(String[]::new));
    }

    /** The field that this session's forms carry. */
    public String csrf() {
        return "csrf="
                + CSRF.matcher(get("/console/mods").text())
                        .results()
                        .findFirst()
                        .orElseThrow()
                        .group(1);
    }
}
