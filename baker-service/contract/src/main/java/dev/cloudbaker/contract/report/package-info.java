/** The content of {@code report.json}. */
@NullMarked
package dev.cloudbaker.contract.report;

import org.jspecify.annotations.NullMarked;
