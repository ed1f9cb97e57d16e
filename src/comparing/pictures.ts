// Pictures that go with a failure, for reports to show.

export interface Picture {
  /** Serves as its caption and its text alternative. */
  title: string;
  png: Buffer;
}

const carried = new WeakMap<object, Picture[]>();

/** Gives the error back. The pictures are kept beside it, so printing the error does not print their bytes. */
export function withPictures<Failure extends Error>(error: Failure, pictures: Picture[]): Failure {
  carried.set(error, pictures);
  return error;
}

export function picturesOf(error: unknown): Picture[] {
  return (error instanceof Error && carried.get(error)) || [];
}
