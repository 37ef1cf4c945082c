package dev.cloudbaker.contract.job;

import dev.cloudbaker.pack.json.Named;

/** The steps of a bake, in order. */
public enum BakeStage implements Named {
    INTAKE,
    IMPORT,
    LODS,
    BATCHING,
    TEXTURES,
    PICTURES,
    PACKING
}
