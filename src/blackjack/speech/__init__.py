"""Events, refusals and read-outs as sentences, in each listener's language."""
