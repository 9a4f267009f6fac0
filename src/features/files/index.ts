// What other features may use.

export {
  checkFile,
  fetchFile,
  loadFailed,
  readText,
  receiveFile,
  SERVE_THE_FOLDER,
  showUrl,
} from './files.js';
