import { expect } from 'chai';
import { Download } from '../../../../src/features/files/download.ts';
import { until } from '../../support/harness.js';

describe('a download that stalls after a burst', () => {
  const realFetch = window.fetch;
  afterEach(() => (window.fetch = realFetch));

  it('reports all the bytes that came, and nothing after it has finished', async () => {
    let stream;
    const body = new ReadableStream({ start: (controller) => void (stream = controller) });
    window.fetch = async () => new Response(body, { headers: { 'content-length': 1000 } });
    const download = new Download();
    const reports = [];
    download.listeners.add(() => reports.push(download.detail.loaded));
    const arrival = download.fetch(`${location.origin}/a.glb`, new AbortController().signal, 'omit');

    for (const length of [10, 190, 300]) stream.enqueue(new Uint8Array(length));
    await until(() => download.detail.loaded === 500);
    expect(download.detail.progress).to.be.within(0.4, 0.5);

    stream.enqueue(new Uint8Array(500));
    stream.close();
    await arrival;
    download.finish();
    const told = [...reports];
    await new Promise((resolve) => setTimeout(resolve, 120));
    expect(reports).to.deep.equal(told);
    expect(download.detail).to.deep.equal({ loaded: 1000, total: 1000, progress: 1 });
  });
});
