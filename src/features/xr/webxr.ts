// The parts of WebXR that are used here. TypeScript's DOM library has none of it.

export type XrSpace = object;

export interface XrPose {
  transform: { matrix: Float32Array<ArrayBuffer> };
}

export interface XrView extends XrPose {
  projectionMatrix: Float32Array;
}

export interface XrInputSource {
  targetRayMode: 'gaze' | 'tracked-pointer' | 'screen' | 'transient-pointer';
  targetRaySpace: XrSpace;
}

export interface XrLightEstimate {
  sphericalHarmonicsCoefficients: Float32Array;
  primaryLightDirection: DOMPointReadOnly;
  primaryLightIntensity: DOMPointReadOnly;
}

export interface XrFrame {
  getViewerPose(space: XrSpace): (XrPose & { views: XrView[] }) | null;
  getPose(space: XrSpace, base: XrSpace): XrPose | null;
  getHitTestResults(source: object): { getPose(base: XrSpace): XrPose | null }[];
  getLightEstimate(probe: object): XrLightEstimate | null;
}

export interface XrInputEvent extends Event {
  frame: XrFrame;
  inputSource: XrInputSource;
}

export interface XrLayer {
  framebuffer: WebGLFramebuffer | null;
  getViewport(view: XrView): { x: number; y: number; width: number; height: number };
}

export interface XrSession extends EventTarget {
  inputSources: Iterable<XrInputSource>;
  updateRenderState(state: { baseLayer: XrLayer; depthNear: number }): void;
  requestReferenceSpace(type: 'viewer' | 'local' | 'local-floor'): Promise<XrSpace>;
  requestAnimationFrame(callback: (time: number, frame: XrFrame) => void): number;
  requestHitTestSource?(options: { space: XrSpace }): Promise<object>;
  requestLightProbe?(): Promise<{ probeSpace: XrSpace }>;
  end(): Promise<void>;
}

export interface XrSystem extends EventTarget {
  isSessionSupported(mode: string): Promise<boolean>;
  requestSession(mode: string, options: { optionalFeatures: string[] }): Promise<XrSession>;
}

export interface XrNavigator {
  xr?: XrSystem;
}

export interface XrContext {
  makeXRCompatible(): Promise<void>;
}

export interface XrGlobals {
  XRWebGLLayer: new (session: XrSession, gl: WebGL2RenderingContext, options: object) => XrLayer;
}
