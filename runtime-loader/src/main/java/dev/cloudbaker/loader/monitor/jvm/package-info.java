/** What a desktop JVM can measure and Android cannot. */
@NullMarked
package dev.cloudbaker.loader.monitor.jvm;

import org.jspecify.annotations.NullMarked;
