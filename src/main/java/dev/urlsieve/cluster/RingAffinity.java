package dev.urlsieve.cluster;

import dev.urlsieve.cluster.ignite.RingPlacement;

/** Ignite stores its placement policy under this class's name, so stored data needs it here. */
public final class RingAffinity extends RingPlacement {
    private static final long serialVersionUID = 1;
}
