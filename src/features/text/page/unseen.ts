/** CSS for text that screen readers read, and that takes no room. */
export const UNSEEN =
  'position:absolute;top:0;width:1px;height:1px;contain:strict;clip-path:inset(50%);white-space:pre;user-select:none';
