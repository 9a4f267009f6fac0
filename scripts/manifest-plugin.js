const isPublic = ({ name, privacy = 'public' }) => privacy === 'public' && !name.startsWith('#');

function addAttributes(element, declared) {
  const fields = declared.map(({ key, name, type, defaultText, description }) => ({
    kind: 'field',
    name: key,
    type,
    description,
    default: JSON.stringify(defaultText),
    attribute: name,
  }));
  const attributes = declared
    .filter(({ name }) => name)
    .map(({ key, name, type, defaultText, description }) => ({
      name,
      fieldName: key,
      type,
      default: defaultText,
      description,
    }));
  element.members = [...fields, ...(element.members ?? [])];
  element.attributes = [...attributes, ...(element.attributes ?? [])];
}

function internalNames(ts, classNode) {
  return classNode.members
    .filter((member) => ts.getJSDocTags(member).some(({ tagName }) => tagName.text === 'internal'))
    .map((member) => member.name?.getText());
}

/** Leaves a module with only its elements, and them with only their public members. */
function keepElements(module, classes, attributesOf) {
  // An override of an internal member is internal too, without saying so again.
  const isInternal = (name, owner) =>
    owner !== undefined && (owner.internal.includes(name) || isInternal(name, classes.get(owner.base)));

  module.declarations = module.declarations.filter(({ tagName }) => tagName);
  for (const element of module.declarations) {
    const owner = classes.get(element.name);
    element.members = element.members?.filter(
      (member) => isPublic(member) && !isInternal(member.name, owner),
    );
    addAttributes(element, attributesOf(element.name));
  }
  module.exports = module.declarations.flatMap(({ name, tagName }) => {
    const declaration = { name, module: module.path };
    return [
      { kind: 'js', name, declaration },
      { kind: 'custom-element-definition', name: tagName, declaration },
    ];
  });
}

/** Trims the manifest analyzer's output to the public elements, and adds their attributes. */
export function elementsPlugin(attributesOf) {
  const classes = new Map();
  return {
    name: 'gl-elements',
    analyzePhase({ ts, node, moduleDoc }) {
      if (!ts.isClassDeclaration(node)) return;
      const classDoc = moduleDoc.declarations.find(({ name }) => name === node.name?.text);
      if (!classDoc) return;
      classes.set(classDoc.name, { base: classDoc.superclass?.name, internal: internalNames(ts, node) });
    },
    // By now the analyzer has copied inherited members and attributes down, so the bases can go.
    packageLinkPhase({ customElementsManifest: manifest }) {
      for (const module of manifest.modules) keepElements(module, classes, attributesOf);
      manifest.modules = manifest.modules.filter(({ declarations }) => declarations.length > 0);
    },
  };
}
