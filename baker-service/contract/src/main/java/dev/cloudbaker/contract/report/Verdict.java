package dev.cloudbaker.contract.report;

import dev.cloudbaker.pack.json.Named;

/** Whether a pack keeps every rule of its platform. */
public enum Verdict implements Named {
    WITHIN_BUDGET,
    OVER_BUDGET
}
