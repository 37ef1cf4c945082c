package dev.cloudbaker.server.web;

import jakarta.ws.rs.NameBinding;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Marks a resource of the console, which puts its forms behind {@link ForgeryGuard}. */
@NameBinding
@Retention(RetentionPolicy.RUNTIME)
public @interface ConsolePage {}
