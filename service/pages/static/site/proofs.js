// SHA-256 and the consistency proofs of RFC 9162. A browser's own hashing is not offered to pages on plain http.
"use strict";

const cardnightProofs = (() => {
  const primes = [];
  for (let number = 2; primes.length < 64; number++) if (primes.every((prime) => number % prime)) primes.push(number);
  // The constants of FIPS 180-4 are the first 32 bits of the fractions of the primes' roots.
  const fraction = (root) => ((root % 1) * 2 ** 32) | 0;
  const START = primes.slice(0, 8).map((prime) => fraction(Math.sqrt(prime)));
  const ROUNDS = primes.map((prime) => fraction(Math.cbrt(prime)));
  const turn = (word, by) => (word >>> by) | (word << (32 - by));

  // Bytes are strings with one character to a byte, as `atob` gives them.
  function sha256(message) {
    const padded = new DataView(new ArrayBuffer(64 * Math.ceil((message.length + 9) / 64)));
    [...(message + "\x80")].forEach((byte, at) => padded.setUint8(at, byte.charCodeAt(0)));
    padded.setUint32(padded.byteLength - 4, message.length * 8);
    let state = START;
    for (let block = 0; block < padded.byteLength; block += 64) {
      const words = [];
      let [a, b, c, d, e, f, g, h] = state;
      for (let round = 0; round < 64; round++) {
        words[round] = round < 16 ? padded.getInt32(block + 4 * round) : nextWord(words, round);
        const first = h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[round] + words[round];
        const second = (turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
        [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
      }
      state = [a, b, c, d, e, f, g, h].map((word, at) => (word + state[at]) | 0);
    }
    return String.fromCharCode(...state.flatMap((word) => [24, 16, 8, 0].map((by) => (word >>> by) & 255)));
  }

  function nextWord(words, round) {
    const [x, y] = [words[round - 15], words[round - 2]];
    const mixed = (turn(x, 7) ^ turn(x, 18) ^ (x >>> 3)) + (turn(y, 17) ^ turn(y, 19) ^ (y >>> 10));
    return (words[round - 16] + words[round - 7] + mixed) | 0;
  }

  function readCheckpoint(note) {
    const [, size, root] = note.split("\n");
    if (!/^[1-9]\d{0,14}$/.test(size) || atob(root).length !== 32) throw new Error("This is not a checkpoint.");
    return { size: Number(size), root: atob(root) };
  }

  // RFC 9162, section 2.1.4.2. It halves by division, since a shift would cut a size to 32 bits.
  function extendsFrom(older, newer, proof) {
    const hashes = proof.map((hash) => atob(hash));
    if (older.size >= newer.size || hashes.some((hash) => hash.length !== 32)) return false;
    const node = (left, right) => sha256("\x01" + left + right);
    let [first, second] = [older.size - 1, newer.size - 1];
    const halve = () => ([first, second] = [Math.floor(first / 2), Math.floor(second / 2)]);
    while (first % 2) halve();
    if (first === 0) hashes.unshift(older.root);
    let [oldRoot, newRoot] = [hashes[0], hashes[0]];
    for (const hash of hashes.slice(1)) {
      if (second === 0) return false;
      if (first % 2 || first === second) {
        [oldRoot, newRoot] = [node(hash, oldRoot), node(hash, newRoot)];
        while (first && first % 2 === 0) halve();
      } else {
        newRoot = node(newRoot, hash);
      }
      halve();
    }
    return second === 0 && oldRoot === older.root && newRoot === newer.root;
  }

  return { readCheckpoint, extendsFrom };
})();
