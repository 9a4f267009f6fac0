import type { ModelClip } from '../model.js';
import { choose, indexOfName } from '../names.js';

/**
 * The clips that `animation` asks for. Since a name may hold commas and spaces, text is split only if it names no
 * clip as it stands: at its commas, and failing that at its spaces.
 */
export function chooseClips(wanted: readonly string[], clips: readonly ModelClip[]): ModelClip[] {
  const names = clips.map(({ name }) => name);
  const isKnown = (text: string): boolean => indexOfName(text, names) !== undefined;
  const read = (spaced: string): readonly ModelClip[] => {
    const text = spaced.trim();
    if (!text) return [];
    if (!isKnown(text)) {
      if (text === '*') return clips;
      if (/[,;]/.test(text)) return text.split(/[,;]/).flatMap(read);
      const words = text.split(/\s+/);
      // Where no word is a clip, the text is more likely one misspelt name.
      if (words.some(isKnown)) return words.flatMap(read);
    }
    return [clips[choose('animation', text, names)!]];
  };
  return [...new Set(wanted.flatMap(read))];
}
