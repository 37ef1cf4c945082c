package dev.cloudbaker.pack.api;

import java.util.List;

/**
 * One page of the catalogue.
 *
 * @param page counted from 1
 * @param total how many mods match, on all pages
 */
public record CataloguePage(List<CatalogueEntry> mods, int page, int size, long total) {}
