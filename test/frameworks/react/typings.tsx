import 'gl-elements/react';

export const right = [
  <gl-mesh shape="box" position={[1, 2, 3]} vertices={new Float32Array(9)} uniforms={{ u_size: 1 }} />,
  <gl-mesh pointSize={2} line-width="3" className="a" style={{ cursor: 'pointer' }} data-id="1" hidden />,
  <gl-mesh onPointerMove={(event) => event.nativeEvent.normal[0] + event.currentTarget.offsetTop} />,
  <gl-camera controls auto-rotate />,
  <gl-model src="a.glb" ongl-progress={(event) => event.detail.progress}>
    <gl-part name="a" color="red" onClick={(event) => event.nativeEvent.point} />
  </gl-model>,
  <gl-label for="a" />,
  <gl-texture flip-y="off" flipY={false} />,
  <gl-canvas ref={(canvas) => void canvas?.drawn()} ongl-frame={(event) => event.detail.time.toFixed()} />,
  <gl-canvas ongl-warning={(event) => event.detail.code.length} />,
];

export const wrong = [
  <gl-mesh colour="red" />, // WRONG
  <gl-mesh shape="cube" />, // WRONG
  <gl-mesh opacity={[1]} />, // WRONG
  <gl-mesh face-colors={new Uint8Array(4)} />, // WRONG
  <gl-group color="red" />, // WRONG
  <gl-texture flip-y={false} />, // WRONG
  <gl-canvas stats={undefined} />, // WRONG
  <gl-canvas ongl-error={(event) => event.detail.time} />, // WRONG
  <gl-mseh />, // WRONG
];
