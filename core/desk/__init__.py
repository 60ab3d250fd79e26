"""The desk: a hotel's own blocks, saved, corrected, ranked and asked about."""
