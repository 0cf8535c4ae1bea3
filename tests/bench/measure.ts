export function print(workload, seconds, answer) {
  console.log(JSON.stringify({ workload, seconds: Number(seconds.toPrecision(3)), answer }));
}

export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];

/** Reports the median of five warm runs. `work` returns a figure by which to check the answer. */
export function measure(workload, work) {
  const answer = work();
  const seconds = Array.from({ length: 5 }, () => {
    const startMs = performance.now();
    work();
    return (performance.now() - startMs) / 1000;
  });
  print(workload, quantile(seconds, 0.5), answer);
}
