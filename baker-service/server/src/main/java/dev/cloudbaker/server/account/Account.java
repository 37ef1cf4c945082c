package dev.cloudbaker.server.account;

/** A person or a tool that can sign in. */
public record Account(String id, String name, Role role) {}
