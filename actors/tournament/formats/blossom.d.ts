/** A matching of the greatest weight: each vertex's mate, or -1. Edges are `[from, to, weight]`. */
export default function blossom(edges: number[][], mostPairs: boolean): number[];
