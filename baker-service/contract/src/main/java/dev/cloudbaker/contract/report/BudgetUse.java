package dev.cloudbaker.contract.report;

import dev.cloudbaker.pack.profile.Rule;

/** How much of one rule's limit a pack takes. */
public record BudgetUse(Rule rule, long limit, long actual) {
    /** Whether the rule is kept. */
    public boolean kept() {
        return rule.allows(limit, actual);
    }
}
