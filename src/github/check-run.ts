import type { Annotation } from "../report/formats/annotations.js";
import { type Client, ONCE, pauseAfter } from "./client.js";

const PER_REQUEST = 50;

export interface CheckRun {
  name: string;
  commit: string;
  conclusion: "success" | "failure";
  title: string;
  summary: string;
  annotations: readonly Annotation[];
}

export async function postCheckRun(client: Client, run: CheckRun): Promise<void> {
  const { octokit, repository } = client;
  const { name, commit, conclusion, title, summary } = run;
  const annotations = run.annotations.map(({ level, file, line, title, message }) => ({
    path: file,
    start_line: line,
    end_line: line,
    annotation_level: level === "error" ? ("failure" as const) : level,
    title,
    message,
  }));
  // Complete from the start, so that a failure further on leaves no check pending. A repeat replaces it by name.
  const { data } = await octokit.rest.checks.create({
    ...repository,
    name,
    head_sha: commit,
    status: "completed",
    conclusion,
    output: { title, summary },
  });
  const check = { ...repository, check_run_id: data.id };
  for (let sent = 0, failures = 0; sent < annotations.length; ) {
    const batch = annotations.slice(sent, sent + PER_REQUEST);
    try {
      await octokit.rest.checks.update({ ...check, output: { title, summary, annotations: batch }, ...ONCE });
      sent += batch.length;
    } catch (error) {
      await pauseAfter(client, error, ++failures);
      // Each update appends, so the server says where to go on.
      sent = (await octokit.rest.checks.get(check)).data.output.annotations_count;
    }
  }
}
