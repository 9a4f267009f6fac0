// What other features may use.

export { Download, type Arrival, type GlProgressDetail } from './download.js';
export { requestEarly } from './early-requests.js';
export {
  checkFile,
  fetchFile,
  loadFailed,
  readText,
  receiveFile,
  SERVE_THE_FOLDER,
  showUrl,
} from './files.js';
export { pauser } from './pauser.js';
