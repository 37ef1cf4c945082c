package dev.cloudbaker.pack.api;

/** A game's anonymous bearer token. */
public record DeviceToken(String token) {}
