package dev.cloudbaker.pack.api;

/** The body of every error, by RFC 9457. {@code detail} gives the cause and the remedy, for a person to read. */
public record ProblemDetails(String type, String title, int status, String detail) {}
