package dev.cloudbaker.contract.job;

/** Where a bake is: its stage, and how much of the whole bake is done, from 0 to 1. */
public record BakeProgress(BakeStage stage, double fraction) {}
